# Each folder is a library that sees only the headers of those it links.
add_subdirectory(rules)
add_subdirectory(base)
add_subdirectory(solver)
add_subdirectory(search)
add_subdirectory(levels)
add_subdirectory(coach)

# What a program needs to play and to analyse. The insides of search/ and solver/ stay hidden.
add_library(engine INTERFACE)
target_link_libraries(engine INTERFACE engine_coach engine_levels)

add_subdirectory(tools)
