find_path(ATHANOR_CMOCKA_INCLUDE cmocka.h REQUIRED)
find_library(ATHANOR_CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
athanor_set_flags(test_support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_include_directories(test_support SYSTEM PUBLIC ${ATHANOR_CMOCKA_INCLUDE})
target_link_libraries(test_support PUBLIC athanor::athanor ${ATHANOR_CMOCKA_LIBRARY})
target_compile_definitions(test_support PUBLIC _XOPEN_SOURCE=700 PROJECT_DIR="${PROJECT_SOURCE_DIR}"
    SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")

# Each test_NAME.c is a program.
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    athanor_set_flags(${name})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
