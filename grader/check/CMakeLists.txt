find_package(nlohmann_json REQUIRED)

grader_module(check grader_explain grader_repair nlohmann_json::nlohmann_json)
