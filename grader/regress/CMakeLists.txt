find_package(nlohmann_json REQUIRED)

grader_module(regress grader_hunt grader_package nlohmann_json::nlohmann_json)
