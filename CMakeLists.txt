cmake_minimum_required(VERSION 3.18)
project(verifier_kernel LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS verifier/kernel/*.cpp)
nanobind_add_module(_kernel NOMINSIZE ${sources})
target_compile_options(_kernel PRIVATE -Wall -Wextra)
install(TARGETS _kernel LIBRARY DESTINATION verifier)
