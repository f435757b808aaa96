#include "grader/course/store/frozen_suite.h"

#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>

#include "grader/base/encoding.h"
#include "grader/base/error.h"
#include "grader/base/format_version.h"
#include "grader/base/hash.h"

namespace grader::course {
namespace {

using nlohmann::json;

constexpr int kSuiteFormat = 1;

// JSON strings cannot hold malformed UTF-8, so such text is stored as a list of bytes.
json exact_text(const std::string& text) {
  if (is_utf8(text)) return text;
  return std::vector<unsigned char>(text.begin(), text.end());
}

std::string exact_text_in(const json& value) {
  if (value.is_string()) return value;
  const auto bytes = value.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

Case case_in(const json& item) {
  Case test{item.at("name"), item.at("group"), exact_text_in(item.at("input"))};
  if (item.contains("answer")) test.answer = exact_text_in(item.at("answer"));
  test.unanswerable = item.value("unanswerable", false);
  return test;
}

json case_json(const Case& test, const std::string& key) {
  json item{{"name", valid_utf8(test.name)},
            {"group", valid_utf8(test.group)},
            {"input", exact_text(test.input)},
            {"checksum", key}};
  if (test.answer) item["answer"] = exact_text(*test.answer);
  if (test.unanswerable) item["unanswerable"] = true;
  return item;
}

}  // namespace

class FrozenSuite::Scratch {
 public:
  explicit Scratch(fs::path path) : path_(std::move(path)) {
    write_file(path_, "");
    file_.open(path_, std::ios::in | std::ios::out | std::ios::binary);
  }

  Text put(const std::string& text) {
    const std::lock_guard lock(mutex_);
    if (!file_.seekp(end_).write(text.data(), std::ssize(text)).flush())
      throw_system_error("write " + path_.string());
    end_ += std::ssize(text);
    return {end_ - text.size(), text.size()};
  }

  std::string get(Text place) {
    std::string text(place.bytes, '\0');
    const std::lock_guard lock(mutex_);
    if (!file_.seekg(static_cast<std::streamoff>(place.offset)).read(text.data(), std::ssize(text)))
      throw_system_error("read " + path_.string());
    return text;
  }

 private:
  fs::path path_;
  std::mutex mutex_;
  std::fstream file_;
  std::streamoff end_ = 0;
};

FrozenSuite::FrozenSuite(const fs::path& scratch_file)
    : scratch_(std::make_shared<Scratch>(scratch_file)) {}

FrozenSuite::Entry FrozenSuite::store(const Case& test) const {
  Entry entry{test.name, test.group,        scratch_->put(test.input),
              {},        test.unanswerable, content_name(test.input)};
  if (test.answer) {
    entry.answer = scratch_->put(*test.answer);
    entry.answer_hash = sha256(*test.answer);
  }
  // An outside problem may find a case's own checker options by its name or group.
  entry.key =
      content_name(fmt::format("{}\n{}\n{}\n{}\n{}", valid_utf8(test.name), valid_utf8(test.group),
                               test.unanswerable, entry.answer_hash, entry.input_hash));
  return entry;
}

Case FrozenSuite::read(const Entry& entry) const {
  Case test{entry.name, entry.group, scratch_->get(entry.input), {}, entry.unanswerable};
  test.origin = entry.group == kSavedGroup ? Origin::kSaved : Origin::kFrozen;
  if (entry.answer) test.answer = scratch_->get(*entry.answer);
  return test;
}

std::vector<FrozenSuite::Entry> FrozenSuite::marked_entries() const {
  std::vector<Entry> marked = entries;
  std::erase_if(marked, [](const Entry& entry) { return entry.unanswerable; });
  return marked;
}

Suite FrozenSuite::marked_cases() const {
  const auto self = std::make_shared<const FrozenSuite>(*this);
  Suite suite;
  for (const Entry& entry : marked_entries())
    suite.push_back({entry.group, [self, entry] { return self->read(entry); }});
  return suite;
}

FrozenSuite FrozenSuite::load(const fs::path& file, const fs::path& scratch_file) {
  FrozenSuite suite(scratch_file);
  // Told only after the format, which may come last, is known to be ours.
  std::string damage;
  const auto take_case = [&](int depth, json::parse_event_t event, const json& item) {
    if (depth != 2 || event != json::parse_event_t::object_end) return true;
    try {
      const Entry& entry = suite.entries.emplace_back(suite.store(case_in(item)));
      if (item.value("checksum", entry.key) != entry.key)
        damage = entry.name + " does not match its checksum, which an edit must remove";
    } catch (const json::exception& error) {
      damage = error.what();
    }
    return false;
  };
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw_system_error("read " + file.string());
  try {
    const json stored = json::parse(stream, take_case);
    refuse_newer_format(stored.at("format"), kSuiteFormat, file);
    suite.seed = stored.at("seed");
    if (!stored.at("cases").is_array() || !stored.at("cases").empty()) damage = "it has no cases";
    if (stored.contains("sources")) stored.at("sources").get_to(suite.sources.emplace());
    suite.fingerprint = stored.value("fingerprint", "");
  } catch (const json::exception& error) {
    damage = error.what();
  }
  if (damage.empty()) return suite;
  throw UsageError(fmt::format("{}: the frozen suite is damaged ({}); --refreeze makes a new one",
                               file.string(), damage));
}

std::map<std::string, std::string> FrozenSuite::sources_in(const fs::path& file) {
  const auto without_cases = [](int depth, json::parse_event_t event, const json&) {
    return depth != 2 || event != json::parse_event_t::object_end;
  };
  try {
    return json::parse(std::ifstream(file, std::ios::binary), without_cases).at("sources");
  } catch (const json::exception&) {
    return {};
  }
}

void FrozenSuite::save(const fs::path& file) const {
  const fs::path draft = file.string() + ".tmp";
  write_file(draft, "");
  std::ofstream stream(draft, std::ios::binary);
  stream << fmt::format("{{\n\"format\": {},\n\"seed\": {},\n\"fingerprint\": {},\n", kSuiteFormat,
                        seed, json(fingerprint).dump());
  if (sources)
    stream << "\"sources\": " << json(*sources).dump(1, ' ', false, json::error_handler_t::replace)
           << ",\n";
  stream << "\"cases\": [";
  for (const Entry& entry : entries)
    stream << (&entry == entries.data() ? "\n" : ",\n") << case_json(read(entry), entry.key).dump();
  if (!(stream << "\n]\n}\n").flush()) {
    const std::string cause = std::generic_category().message(errno);
    fs::remove(draft);
    throw HarnessError(file.string() + ": cannot write it: " + cause);
  }
  fs::rename(draft, file);
}

}  // namespace grader::course
