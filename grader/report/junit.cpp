#include <pugixml.hpp>
#include <sstream>

#include "grader/base/encoding.h"
#include "grader/base/text.h"
#include "grader/report/regress_report.h"

namespace grader::report {
namespace {

// pugixml escapes markup, but would write characters that XML 1.0 forbids.
void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = printable(value).c_str();
}

void set_time(pugi::xml_node node, double seconds) {
  set_attribute(node, "time", fmt::format("{:.3f}", seconds));
}

void increment(pugi::xml_node node, const char* counter) {
  node.attribute(counter) = node.attribute(counter).as_int() + 1;
}

pugi::xml_node add_counted_node(pugi::xml_node parent, const char* tag, std::string_view name) {
  pugi::xml_node node = parent.append_child(tag);
  set_attribute(node, "name", name);
  for (const char* counter : {"tests", "failures", "errors", "skipped"}) {
    node.append_attribute(counter) = 0;
  }
  return node;
}

void add_test_case(pugi::xml_node suite, const regress::RegressCheck& check) {
  const auto count = [&](const char* counter) {
    increment(suite, counter);
    increment(suite.parent(), counter);
  };
  pugi::xml_node test = suite.append_child("testcase");
  set_attribute(test, "classname", check.problem);
  set_attribute(test, "name", check.name);
  if (!check.file.empty()) set_attribute(test, "file", check.file.string());
  set_time(test, check.seconds);
  count("tests");
  if (check.status != regress::RegressCheck::Status::kPassed) {
    const bool error = check.status == regress::RegressCheck::Status::kError;
    const char* tag = error ? "error" : check.surprising() ? "failure" : "skipped";
    count(error ? "errors" : check.surprising() ? "failures" : "skipped");
    // Jenkins shows the attribute and GitLab the body.
    pugi::xml_node outcome = test.append_child(tag);
    const bool known = check.status == regress::RegressCheck::Status::kKnown;
    set_attribute(outcome, "message",
                  clip(known ? "known failure: " + check.known_reason : check.message, 1000));
    outcome.text() = printable(check_in_full(check, {})).c_str();
  }
  if (const auto remarks = check_remarks(check); !remarks.empty()) {
    test.append_child("system-out").text() = printable(join(remarks, "\n")).c_str();
  }
}

}  // namespace

std::string regress_as_junit(const regress::RegressResults& results) {
  pugi::xml_document document;
  pugi::xml_node root = add_counted_node(document, "testsuites", "grader regress");
  set_time(root, results.seconds);
  const std::vector<regress::RegressCheck>& checks = results.checks;
  for (auto check = checks.begin(); check != checks.end();) {
    const std::string& problem = check->problem;
    pugi::xml_node suite = add_counted_node(root, "testsuite", problem);
    double seconds = 0;
    for (; check != checks.end() && check->problem == problem; ++check) {
      add_test_case(suite, *check);
      seconds += check->seconds;
    }
    set_time(suite, seconds);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace grader::report
