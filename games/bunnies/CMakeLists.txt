# All but main is a library, so that tests and bots can run the game too.
file(GLOB sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(bunnies_game STATIC ${sources})
target_include_directories(bunnies_game PUBLIC src)
target_compile_definitions(bunnies_game PRIVATE BUNNIES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(bunnies_game PUBLIC diorama)

add_executable(bunnies src/main.c)
target_link_libraries(bunnies PRIVATE bunnies_game)
diorama_game(bunnies NAME bunnies DATA . EXCLUDE src CMakeLists.txt SYSTEM)
