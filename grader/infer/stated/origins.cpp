#include "grader/infer/stated/origins.h"

#include "grader/infer/wording.h"

namespace grader::infer {
namespace {

std::set<std::string> stated_wordings(const std::vector<Stated>& claims, std::vector<Part> block) {
  apply_claims(claims, block);
  std::set<std::string> texts;
  for (const Wording& wording : wordings_of(rules_in(block))) {
    if (wording.source == Source::kStatement) texts.insert(wording.text.english);
  }
  return texts;
}

}  // namespace

std::map<std::string, std::string> origins_of(const std::vector<Stated>& claims,
                                              const std::vector<Part>& sketch,
                                              const std::vector<statement::Sentence>& sentences) {
  const std::set<std::string> all = stated_wordings(claims, sketch);
  const std::set<std::string> of_layout = stated_wordings({}, sketch);
  std::map<std::string, std::string> origins;
  for (size_t i = 0; i < sentences.size(); ++i) {
    std::vector<Stated> own;
    std::vector<Stated> others;
    for (const Stated& stated : claims) {
      const bool is_own = stated.weight == Bounds::Weight::kStatement && stated.claim.sentence == i;
      (is_own ? own : others).push_back(stated);
    }
    if (own.empty()) continue;
    const std::set<std::string> alone = stated_wordings(own, sketch);
    const std::set<std::string> without = stated_wordings(others, sketch);
    for (const std::string& text : all) {
      if (alone.contains(text) && !of_layout.contains(text)) origins[text] = sentences[i].text;
      if (!without.contains(text)) origins.emplace(text, sentences[i].text);
    }
  }
  return origins;
}

}  // namespace grader::infer
