grader_module(outside grader_input grader_program)
file(GLOB formats CONFIGURE_DEPENDS formats/*.cpp)
target_sources(grader_outside PRIVATE ${formats})
