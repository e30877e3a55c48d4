"""The schema only grows."""

from typing import Any, Iterator

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from support.wire import pb


def promises(scope: str, messages: Any, enums: Any) -> Iterator[tuple[Any, ...]]:
    """Each field and enum value, with all that a program may depend on."""
    for enum in enums:
        for value in enum.value:
            yield scope, enum.name, value.name, value.number
    for message in messages:
        name = f"{scope}.{message.name}"
        for field in message.field:
            yield name, field.name, field.number, field.label, field.type, field.type_name
        yield from promises(name, message.nested_type, message.enum_type)


def test_every_released_field_and_value_keeps_its_name_number_and_type(release):
    old, new = (set(promises(schema.package, schema.message_type, schema.enum_type)) for schema in
                (release.schema, FileDescriptorProto.FromString(pb.DESCRIPTOR.serialized_pb)))
    assert ("ttt.v1", "Mark", "MARK_X", 1) in old
    assert old - new == set()
