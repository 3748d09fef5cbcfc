cmake_minimum_required(VERSION 3.18)
project(verifier_kernel LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(SANITIZE "" CACHE STRING "What to pass to -fsanitize; `make sanitize` sets it")

# A module sees only its own folder, so the checker can include nothing of the kernel.
foreach(folder kernel native_checker)
  set(module _${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS verifier/${folder}/*.cpp)
  nanobind_add_module(${module} NOMINSIZE ${sources})
  target_include_directories(${module} PRIVATE verifier/${folder})
  target_compile_options(${module} PRIVATE -Wall -Wextra)
  if(SANITIZE)
    target_compile_options(${module} PRIVATE -O1 -g -fsanitize=${SANITIZE} -fno-sanitize-recover=all)
    target_compile_definitions(${module} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${module} PRIVATE -fsanitize=${SANITIZE})
  endif()
  install(TARGETS ${module} LIBRARY DESTINATION verifier)
endforeach()
target_link_libraries(_kernel PRIVATE Threads::Threads)
