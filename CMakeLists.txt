cmake_minimum_required(VERSION 3.18)
project(verifier_kernel LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(SANITIZE "" CACHE STRING "What to pass to -fsanitize; `make sanitize` sets it")

# A module sees only its own folder, so the checker can include nothing of the kernel.
set(modules _kernel _native_checker)
set(folders kernel checking/native)
foreach(module folder IN ZIP_LISTS modules folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS verifier/${folder}/*.cpp)
  nanobind_add_module(${module} NOMINSIZE ${sources})
  target_include_directories(${module} PRIVATE verifier/${folder})
  target_compile_options(${module} PRIVATE -Wall -Wextra)
  # Else Clang leaves out the inline functions that only the clones of a local hot loop call.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_compile_options(${module} PRIVATE -femit-all-decls)
  endif()
  # Only glibc's loader picks code for the processor. Every Mac that is still supported has popcount.
  if(APPLE AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    target_compile_options(${module} PRIVATE "SHELL:-Xarch_x86_64 -mpopcnt")
  endif()
  if(SANITIZE)
    target_compile_options(${module} PRIVATE -O1 -g -fsanitize=${SANITIZE} -fno-sanitize-recover=all)
    target_compile_definitions(${module} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${module} PRIVATE -fsanitize=${SANITIZE})
  endif()
  target_link_libraries(${module} PRIVATE Threads::Threads)
  install(TARGETS ${module} LIBRARY DESTINATION verifier)
endforeach()

# A search needs no line anywhere: each folder of the kernel with a bindings.cpp is bound.
file(GLOB bound RELATIVE ${CMAKE_SOURCE_DIR}/verifier/kernel CONFIGURE_DEPENDS verifier/kernel/*/bindings.cpp)
string(REGEX REPLACE "([a-z_]+)/bindings.cpp;?" "BIND(\\1);\n" calls "${bound}")
file(CONFIGURE OUTPUT generated/folders.inc CONTENT "${calls}")
target_include_directories(_kernel PRIVATE ${CMAKE_BINARY_DIR}/generated)
