// Which opening header a C++ compilation gets, and when that is precompiled.

#include "grader/base/text.h"
#include "grader/program/compiler.h"

namespace grader::program {

Compiler::Extras Compiler::with_header(Extras extras, const StagedSource& staged,
                                       const Words& command, Variant variant) const {
  using enum PrecompiledHeaders::Need;
  if (language_.family != Language::Family::kCpp) return extras;
  const std::string& source = staged.files.at(staged.main_file);
  const std::optional<OpeningHeader> exact = exact_header(source);
  std::optional<OpeningHeader> lean;
  if (staged.may_be_lean && staged.sources == Words{staged.main_file}) lean = lean_header(source);
  // A check makes several of these builds, and so has soon gained by waiting for the header.
  const bool is_one_of_several = variant == Variant::kScreening ||
                                 (variant == Variant::kSanitized && contains(command, "-O0"));
  auto need = is_one_of_several ? kNow : kOnce;
  if (variant == Variant::kPlain && lean) need = kNone;

  // Plain builds share the header of the programs under judgement, once there is one.
  PrecompiledHeaders::Entry files;
  if (exact && (!lean || variant == Variant::kPlain))
    files = headers_.folder_for(*exact, command, need);
  if (files) {
    // GCC fails on a second #include of a header that it has only in precompiled form.
    extras.push_back({.files = files, .flags = {"-I" + files->folder.string()}, .may_break = true});
  } else if (lean) {
    Extra extra{.files = headers_.folder_for(*lean, command, need),
                .flags = {"-Igrader.lean", "-include", lean->name},
                .may_break = true,
                .given = {{"grader.lean/" + lean->name, lean->text},
                          {std::string("grader.lean/") + kCatchAllHeader, kCatchAllStandIn}}};
    if (extra.files) extra.flags.insert(extra.flags.begin(), "-I" + extra.files->folder.string());
    extras.push_back(std::move(extra));
  }
  // Plain builds of the edits come next, and then the user's own edit.
  if (exact && variant == Variant::kScreening)
    headers_.folder_for(*exact, compile_command(staged, staged.sources), kSoon);
  return extras;
}

void Compiler::expect(const StagedSource& staged) const {
  if (language_.family != Language::Family::kCpp || !staged.refusal.empty()) return;
  if (const auto exact = exact_header(staged.files.at(staged.main_file)))
    headers_.expect(*exact, compile_command(staged, staged.sources));
}

PrecompiledHeaders::Store Compiler::header_store() const {
  using Recipe = PrecompiledHeaders::Recipe;
  const auto key = [this](const Recipe& recipe) {
    return join(recipe.command, " ") + recipe.text + include_stamps();
  };
  const auto find = [=, this](const Recipe& recipe) -> PrecompiledHeaders::Entry {
    auto entry = cache_.find(key(recipe) + installation_.identity);
    return entry ? std::make_shared<CacheEntry>(std::move(*entry)) : nullptr;
  };
  const auto build = [=, this](const Recipe& recipe) {
    return make(key(recipe), recipe.command,
                {{PrecompiledHeaders::kSource, recipe.text}, {"bits/", ""}})
        .files;
  };
  const auto was_wanted = [=, this](const Recipe& recipe) {
    bool is_new = false;
    cache_.find_or_make("wanted " + key(recipe), [&](const fs::path&) { return is_new = true; });
    return !is_new;
  };
  return {find, build, was_wanted};
}

}  // namespace grader::program
