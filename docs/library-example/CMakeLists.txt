cmake_minimum_required(VERSION 3.16)
project(Drop CXX)

find_package(Polhode 0.1 REQUIRED)
add_executable(drop drop.cpp)
target_link_libraries(drop PRIVATE Polhode::physics)
