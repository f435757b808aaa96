#include <algorithm>
#include <cmath>
#include <set>

#include "grader/base/encoding.h"
#include "grader/source/edits.h"
#include "grader/source/schema.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/source/changed_lines.h"

namespace grader::source {
namespace {

void require_sound_tokens(const Outline& outline) {
  const std::string_view text = outline.text();
  const std::vector<Token>& tokens = outline.tokens();
  size_t done = 0;
  int line = 1;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    require(!token.text.empty() && done <= token.begin && token.end() <= text.size());
    require(token.text == text.substr(token.begin, token.text.size()));
    line += std::count(text.begin() + done, text.begin() + token.begin, '\n');
    require(token.line == line);
    line += std::count(token.text.begin(), token.text.end(), '\n');
    require(token.partner == kNone || tokens.at(token.partner).partner == index);
    done = token.end();
  }
}

void require_sound_edits(const std::string& text, const std::vector<Edit>& edits) {
  std::set<std::string> results{text};
  double cost = -HUGE_VAL;
  for (const Edit& edit : edits) {
    size_t done = 0;
    for (const Replacement& part : edit.parts) {
      require(done <= part.begin && part.begin <= part.end && part.end <= text.size());
      done = part.end;
    }
    require(std::isfinite(edit.cost) && cost <= edit.cost);
    cost = edit.cost;
    const auto [edited, fresh] = results.insert(applied(text, edit.parts));
    require(fresh && is_utf8(*edited));
  }
}

// Only a few edits, spread over the ranking, as these steps cost more.
void require_usable_edits(std::string_view saved, const Outline& outline,
                          const std::vector<Edit>& edits) {
  std::vector<const Edit*> held;
  for (size_t index = 0; index < edits.size(); index += 1 + edits.size() / 4) {
    const std::string edited = applied(outline.text(), edits[index].parts);
    const std::vector<LineChange> changes = line_changes(outline.text(), edited);
    require(changes_lead_to(outline.text(), changes, edited));
    require(changes.empty() || unified_diff("a", saved, changes).find("\n@@ ") != kNone);
    if (Schema::bytes_for(outline, edits[index])) held.push_back(&edits[index]);
  }
  require(is_utf8(Schema(outline, held).text()));
  if (outline.dialect() != Dialect::kPython) require(is_utf8(with_probes(outline)));
}

}  // namespace
}  // namespace grader::source

// One byte for the dialect; then, between form feeds, a source and the input, output and expected
// output of a failing run.
void grader::fuzz(std::string_view bytes) {
  if (bytes.empty()) return;
  const auto dialect = static_cast<source::Dialect>(static_cast<unsigned char>(bytes[0]) % 4);
  const auto [saved, run] = two_texts(bytes.substr(1));
  const auto [input, outputs] = two_texts(run);
  const auto [output, expected] = two_texts(outputs);
  const source::Symptom symptom{std::string(input), std::string(output), std::string(expected),
                                output == "crash", output == "hang"};
  never_refused([&, file = saved] {
    const source::Outline outline(decode_text(file), dialect);
    source::require_sound_tokens(outline);
    const std::vector<source::Edit> edits = source::small_edits(outline, {symptom});
    source::require_sound_edits(outline.text(), edits);
    source::require_usable_edits(file, outline, edits);
  });
}
