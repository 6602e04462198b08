# Real programs judge merges. Sanitizers would make that too slow, so only the release build has these tests.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT TARGET rpatch)
    return()
endif()

foreach(engine IN ITEMS gltf tiled)
    add_test(NAME engines/${engine}
        COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/judge_${engine}.py $<TARGET_FILE_DIR:rpatch>)
    set_tests_properties(engines/${engine} PROPERTIES
        SKIP_RETURN_CODE 77 ENVIRONMENT NODE_PATH=${PROJECT_BINARY_DIR}/engines/node_modules)
endforeach()
