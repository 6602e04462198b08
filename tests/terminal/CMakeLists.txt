if(TARGET rpatch)
    add_test(NAME terminal/resolve
        COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_resolve.py $<TARGET_FILE_DIR:rpatch>)
    set_tests_properties(terminal/resolve PROPERTIES SKIP_RETURN_CODE 77)
endif()
