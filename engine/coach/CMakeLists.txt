add_library(engine_coach STATIC advice.c attempt.c course.c maker.c problem.c puzzle.c rating.c
                                reason.c review.c)
target_include_directories(engine_coach PUBLIC .)
target_link_libraries(engine_coach PUBLIC engine_levels)
# For numbers.h. The rest of common/ does I/O, so it is not linked.
set_source_files_properties(rating.c PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/common)
