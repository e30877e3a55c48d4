add_library(engine_search STATIC
  alphabeta.c chance.c evaluation.c fours.c mate.c meter.c moves.c network.c pattern.c position.c
  prover.c shape.c table.c threats.c weights.c)
target_include_directories(engine_search PUBLIC .)
target_link_libraries(engine_search PUBLIC engine_base)
