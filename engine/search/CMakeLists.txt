add_library(engine_search STATIC
  alphabeta.c evaluation.c evaluation_avx2.c fouls.c moves.c network.c
  pattern.c position.c prover.c search_state.c segment.c shape.c table.c threats.c weights.c)
target_include_directories(engine_search PUBLIC .)
target_link_libraries(engine_search PUBLIC engine_base)
