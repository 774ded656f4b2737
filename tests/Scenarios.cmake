# A test for each scenario in these folders, and for each file that `athanor check` must accept.
set(scenario_folders examples tests/scenarios ../shared/acceptance/core ../shared/acceptance/spells
    ../shared/acceptance/world)
set(checked_folders ../shared/data/chrysalis ../shared/data/posts)

# Sets `files` to those that match, or adds a test that shows as skipped if the folder is not there.
function(find_test_files prefix folder pattern)
    file(GLOB found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/${pattern})
    set(files ${found} PARENT_SCOPE)
    get_filename_component(group ${folder} NAME)
    set(group ${prefix}/${group} PARENT_SCOPE)
    if(NOT IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${folder})
        add_test(NAME ${prefix}/${group} COMMAND ${CMAKE_COMMAND} -E echo "${folder} is absent")
        set_tests_properties(${prefix}/${group} PROPERTIES SKIP_REGULAR_EXPRESSION "is absent")
    endif()
endfunction()

foreach(folder IN LISTS scenario_folders)
    find_test_files(scenario ${folder} *.yaml)
    foreach(file IN LISTS files)
        get_filename_component(name ${file} NAME_WE)
        # The C examples keep plain content beside the scenarios.
        file(STRINGS ${file} section REGEX "^scenario:")
        if(section OR NOT folder STREQUAL "examples")
            add_test(NAME ${group}/${name} COMMAND ${CMAKE_COMMAND} -DATHANOR=$<TARGET_FILE:athanor_cli> -DFILE=${file}
                -P ${CMAKE_CURRENT_LIST_DIR}/RunScenario.cmake)
        endif()
    endforeach()
endforeach()

# The golem scene hangs on chance, and must come out the same way with other seeds.
set(golem ${PROJECT_SOURCE_DIR}/../shared/acceptance/world/golem.yaml)
if(EXISTS ${golem})
    foreach(seed RANGE 1 20)
        add_test(NAME scenario/world/golem-${seed} COMMAND athanor_cli run --quiet --seed ${seed} ${golem})
    endforeach()
endif()

foreach(folder IN LISTS checked_folders)
    find_test_files(check ${folder} *.xml)
    foreach(file IN LISTS files)
        get_filename_component(name ${file} NAME_WE)
        add_test(NAME ${group}/${name} COMMAND athanor_cli check ${file})
        set_tests_properties(${group}/${name} PROPERTIES FAIL_REGULAR_EXPRESSION "warning")
    endforeach()
endforeach()

# The example programs must print what tests/expected/ holds.
foreach(name IN ITEMS duel engine)
    if(TARGET example_${name})
        add_test(NAME example/${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
            COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}>
                -DEXPECTED=${CMAKE_CURRENT_LIST_DIR}/expected/${name}.txt -P ${CMAKE_CURRENT_LIST_DIR}/RunExample.cmake)
    endif()
endforeach()
