# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(gls254_examples C)

find_package(gls254 0.1 REQUIRED)
add_executable(sign sign.c)
target_link_libraries(sign PRIVATE gls254::gls254)

find_package(OpenSSL 3.0 REQUIRED)
add_executable(sign_evp sign_evp.c)
target_link_libraries(sign_evp PRIVATE OpenSSL::Crypto)
