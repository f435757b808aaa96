#include "grader/program/cache.h"

#include <gmock/gmock.h>

#include <thread>

#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "tests/support/workbench.h"

namespace grader::program {
namespace {

class PrivateCache : public testing::Test {
 protected:
  PrivateCache() { setenv("GRADER_CACHE_DIR", folder_.path().c_str(), 1); }
  ~PrivateCache() override { setenv("GRADER_CACHE_DIR", usual_.c_str(), 1); }

  static bool fill(const fs::path& folder) {
    write_file(folder / "file", std::string(100'000, 'x'));
    return true;
  }

  const TemporaryFolder folder_;
  const std::string usual_ = getenv("GRADER_CACHE_DIR") ? getenv("GRADER_CACHE_DIR") : "";
};

TEST_F(PrivateCache, EvictsOnlyWhatIsNotInUse) {
  const Cache cache(250'000);
  const auto held = cache.find_or_make("held", fill);
  for (const char* key : {"a", "b", "c"}) cache.find_or_make(key, fill);
  EXPECT_TRUE(cache.find("held") && cache.find("c"));
  EXPECT_EQ(list_folder(cache.folder()).size(), 2U);
}

TEST_F(PrivateCache, ConcurrentUsersSeeOnlyWholeEntries) {
  const auto use = [](int burst) {
    const Cache cache(1);
    for (int round = 0; round < 50; ++round) {
      const auto entry = cache.find_or_make(std::to_string(3 * burst + round % 3), fill);
      EXPECT_EQ(read_file(entry->folder / "file").size(), 100'000U);
    }
  };
  // Races come while entries are being made, so each burst has new keys.
  for (int burst = 0; burst < 200; ++burst) {
    std::vector<std::jthread> users(4);
    for (std::jthread& user : users) user = std::jthread(use, burst);
  }
}

TEST_F(PrivateCache, WorksWhereNothingCanBeStored) {
  setenv("GRADER_CACHE_DIR", "/dev/null/cache", 1);
  EXPECT_TRUE(Cache(1 << 20).find_or_make("key", fill));
}

TEST_F(PrivateCache, DamagedEntryIsMadeAgain) {
  const Cache cache(1 << 20);
  const std::string whole(100'000, 'x');
  const std::vector<std::function<void(const fs::path&)>> damages{
      [](const fs::path& file) { fs::resize_file(file, 300); },
      [](const fs::path& file) { fs::remove(file); },
      [](const fs::path& file) { fs::permissions(file, fs::perms::owner_all); },
      [](const fs::path& file) { fs::resize_file(file.parent_path() / ".grader-checksum", 0); },
      [](const fs::path& file) { fs::remove(file.parent_path() / ".grader-checksum"); },
      [](const fs::path& file) {
        fs::remove_all(file.parent_path());
        write_file(file.parent_path(), "");
      },
      [&whole](const fs::path& file) {
        const auto time = fs::last_write_time(file);
        write_file(file, "y" + whole.substr(1));
        fs::last_write_time(file, time);
      }};
  for (const auto& damage : damages) {
    const auto held = cache.find_or_make("key", fill);
    damage(held->folder / "file");
    EXPECT_FALSE(cache.find("key"));
    EXPECT_TRUE(read_file(cache.find_or_make("key", fill)->folder / "file") == whole);
    EXPECT_EQ(list_folder(cache.folder()).size(), 1U);
  }
}

TEST_F(PrivateCache, EntryOfTheFirstFormatIsNotTrustedButIsEvicted) {
  const Cache cache(150'000);
  fill(cache.folder() / sha256("key"));
  EXPECT_FALSE(cache.find("key"));
  const auto entry = cache.find_or_make("key", fill);
  EXPECT_THAT(list_folder(cache.folder()), testing::ElementsAre(entry->folder));
}

TEST_F(PrivateCache, ProgramThatLosesItsFilesGetsNoVerdict) {
  const Workbench bench;
  const auto program = bench.program("a.py", "print(1)");
  for (const fs::path& entry : list_folder(bench.toolchain.cache_folder())) fs::remove_all(entry);
  EXPECT_THAT([&] { program->run({}); },
              testing::ThrowsMessage<HarnessError>(testing::HasSubstr("removed while in use")));
  EXPECT_EQ(bench.program("a.py", "print(1)")->run({}).output, "1\n");
}

}  // namespace
}  // namespace grader::program
