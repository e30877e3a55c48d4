add_library(engine STATIC
  alphabeta.c analysis.c board.c classic.c evaluation.c fours.c meter.c moves.c opponent.c oracle.c
  pattern.c position.c prover.c root.c searcher.c shape.c solver.c solver_position.c table.c
  threats.c weights.c)
target_include_directories(engine PUBLIC .)
