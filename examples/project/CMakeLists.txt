cmake_minimum_required(VERSION 3.20)
project(energy C Fortran)
find_package(OpenACC REQUIRED)

add_library(total STATIC total.c)
target_link_libraries(total PRIVATE OpenACC::OpenACC_C)

add_executable(energy main.f90 physics.f90)
target_link_libraries(energy PRIVATE total OpenACC::OpenACC_Fortran)
