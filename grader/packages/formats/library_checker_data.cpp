#include "grader/packages/formats/library_checker_data.h"

#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "grader/base/text.h"

namespace grader::packages {

LibraryCheckerData::LibraryCheckerData(const fs::path& folder, const ProblemSpec& spec,
                                       const program::Toolchain& toolchain)
    : toolchain_(toolchain),
      hash_file_(folder / "hash.json"),
      reference_("reference", spec.reference.value(), toolchain, /*also_judged=*/true),
      verifier_("verifier", spec.validators.front().source, toolchain) {
  if (!fs::exists(hash_file_)) return;
  try {
    nlohmann::json::parse(decode_text(read_file(hash_file_))).get_to(hashes_);
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(
        fmt::format("{}: expected files and their hashes: {}", hash_file_.string(), error.what()));
  }
}

StoredCase LibraryCheckerData::stored_case(const Recipe& recipe) {
  const auto reader = [&](const char* extension) {
    return [data = shared_from_this(), recipe, extension] { return data->read(recipe, extension); };
  };
  StoredCase stored{.name = recipe.name,
                    .group = recipe.name.starts_with("example_") ? kSampleGroup : "tests",
                    .input = recipe.file,
                    .make_answer = reader(".out")};
  if (recipe.generator != nullptr) stored.make_input = reader(".in");
  return stored;
}

StoredCase LibraryCheckerData::written_case(const fs::path& file) {
  return stored_case({file.stem(), file});
}

std::vector<StoredCase> LibraryCheckerData::generated_cases(program::Source generator,
                                                            int64_t count) {
  const OutsideProgram& added =
      generators_.emplace_back("generator", std::move(generator), toolchain_);
  const fs::path& file = added.source().file;
  std::vector<StoredCase> cases;
  cases.reserve(count);
  for (int64_t seed = 0; seed < count; ++seed)
    cases.push_back(
        stored_case({fmt::format("{}_{:02}", file.stem().string(), seed), file, &added, seed}));
  return cases;
}

std::string LibraryCheckerData::read(const Recipe& recipe, const char* extension) {
  const std::string& common = key_.get([this] {
    std::string key = "library checker 1 " + toolchain_.fingerprint(reference_.source()) +
                      toolchain_.fingerprint(verifier_.source());
    for (const OutsideProgram& generator : generators_)
      key += toolchain_.fingerprint(generator.source());
    for (const auto& [name, hash] : hashes_) key += name + hash;
    return sha256(key);
  });
  const std::string own = recipe.generator == nullptr ? sha256_of_file(recipe.file) : "";
  const auto folder =
      toolchain_.cached_folder(common + own + recipe.name, [&](const fs::path& draft) {
        make(recipe, draft);
        return true;
      });
  return read_file(*folder / (recipe.name + extension));
}

void LibraryCheckerData::make(const Recipe& recipe, const fs::path& folder) {
  std::call_once(building_started_, [this] {
    // From the far end, since the cases are read in order.
    building_.emplace([this] {
      verifier_.build();
      for (size_t left = generators_.size(); left > 0; --left) generators_[left - 1].build();
    });
  });
  const auto output_of = [&](const OutsideProgram& program, sandbox::Invocation invocation) {
    invocation.limits = kToolLimits;
    sandbox::Run run = program.run(invocation);
    if (!exited_with(run, 0)) program.blame(run, "on the case " + recipe.name);
    return std::move(run.output);
  };
  const std::string input =
      recipe.generator == nullptr
          ? read_file(recipe.file)
          : output_of(*recipe.generator, {.arguments = {std::to_string(recipe.seed)}});
  require_hash(recipe.name + ".in", input);
  const std::string answer = output_of(reference_, {.input = input});
  output_of(verifier_, {.input = input});
  require_hash(recipe.name + ".out", answer);
  write_file(folder / (recipe.name + ".in"), input);
  write_file(folder / (recipe.name + ".out"), answer);
}

void LibraryCheckerData::require_hash(const std::string& name, const std::string& content) const {
  if (hashes_.empty()) return;
  if (const auto listed = hashes_.find(name);
      listed != hashes_.end() && listed->second == sha256(content))
    return;
  throw HarnessError(fmt::format(
      "{} is not as {} has it. If the problem was changed, have its own tools write that anew",
      name, hash_file_.string()));
}

}  // namespace grader::packages
