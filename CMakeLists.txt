cmake_minimum_required(VERSION 3.18)
project(verifier_kernel LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS verifier/kernel/*.cpp)
nanobind_add_module(_kernel NOMINSIZE ${sources})
target_include_directories(_kernel PRIVATE verifier/kernel)
target_compile_options(_kernel PRIVATE -Wall -Wextra)
target_link_libraries(_kernel PRIVATE Threads::Threads)

set(SANITIZE "" CACHE STRING "What to pass to -fsanitize; `make sanitize` sets it")
if(SANITIZE)
  target_compile_options(_kernel PRIVATE -O1 -g -fsanitize=${SANITIZE} -fno-sanitize-recover=all)
  target_compile_definitions(_kernel PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_options(_kernel PRIVATE -fsanitize=${SANITIZE})
endif()

install(TARGETS _kernel LIBRARY DESTINATION verifier)
