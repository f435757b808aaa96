#include "grader/source/syntax/language.h"

#include <array>

namespace grader::source {

bool one_of(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

const Language& language_of(Dialect dialect) {
  static constexpr std::array kByDialect{
      Language{.min_max = Language::kNoMinMax,
               .yes = "1",
               .no = "0",
               .sort = "",
               .print_number = R"(printf("%lld\n", (long long)({}));)",
               .print_text = R"(puts("{}");)",
               .printers = "printf puts putchar fputs fprintf putc",
               .readers = "scanf getchar fgets gets getc"},
      Language{},
      Language{.indented = true,
               .dynamic = true,
               .overflows = false,
               .signed_remainder = false,
               .unset_locals = false,
               .min_max = Language::kOfAnyTypes,
               .yes = "True",
               .no = "False",
               .both = "and",
               .either = "or",
               .negation = "not ",
               .terminator = "",
               .whole_division = "//",
               .else_if = "elif",
               .otherwise = "else:",
               .empty_body = "pass",
               .conditional = "{1} if {0} else {2}",
               .sort = "{}.sort()",
               .new_line = "print()",
               .print_number = "print({})",
               .print_text = R"(print("{}"))",
               .printers = "print write",
               .readers = "input readline stdin read"},
      Language{
          .strict = true,
          .unset_locals = false,
          .min_max = Language::kOfAnyTypes,
          .sort = "java.util.Arrays.sort({});",
          .wide_type = "long",
          .wide_suffix = "L",
          .library = "Math.",
          .new_line = "System.out.println();",
          .print_number = "System.out.println({});",
          .print_text = R"(System.out.println("{}");)",
          .printers = "println print printf write",
          .readers = "next nextInt nextLong nextLine nextDouble readLine nextToken ni nl Scanner"}};
  return kByDialect.at(static_cast<size_t>(dialect));
}

}  // namespace grader::source
