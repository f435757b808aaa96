#include "grader/base/files.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <future>

#include "grader/base/descriptor.h"
#include "grader/base/error.h"
#include "grader/base/hash.h"
#include "tests/support/usage_error.h"

namespace grader::inline base {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Files : public testing::Test {
 protected:
  fs::path at(const char* name) const { return folder_.path() / name; }

  const TemporaryFolder folder_;
};

TEST_F(Files, WritingReplacesAndLeavesNothingElse) {
  fs::path place;
  {
    const TemporaryFolder folder;
    place = folder.path();
    write_file(place / "new" / "a", "one");
    write_file(place / "new" / "a", "two");
    EXPECT_EQ(read_file(place / "new" / "a"), "two");
    EXPECT_EQ(list_folder(place / "new").size(), 1U);
    EXPECT_THAT(usage_error_of([&] { read_file(place / "new" / "a", 2); }),
                HasSubstr("limit of 2 bytes"));
    EXPECT_THAT(usage_error_of([&] { read_file(place); }), HasSubstr("Is a directory"));
  }
  EXPECT_FALSE(fs::exists(place));
}

TEST_F(Files, NamedPipeIsWrittenTo) {
  ASSERT_EQ(::mkfifo(at("pipe").c_str(), S_IRWXU), 0);
  const Descriptor reader(::open(at("pipe").c_str(), O_RDONLY | O_NONBLOCK));
  write_file(at("pipe"), "report");
  std::string got(10, ' ');
  EXPECT_EQ(::read(reader.get(), got.data(), got.size()), 6);
  EXPECT_TRUE(fs::is_fifo(at("pipe")));
}

TEST_F(Files, DeviceIsWrittenTo) {
  const Descriptor terminal(::posix_openpt(O_RDWR | O_NOCTTY));
  ASSERT_EQ(::unlockpt(terminal.get()), 0);
  write_file(::ptsname(terminal.get()), "report");
  std::string got(6, ' ');
  EXPECT_EQ(::read(terminal.get(), got.data(), got.size()), 6);
  EXPECT_EQ(got, "report");
}

TEST_F(Files, OpenDescriptorKeepsItsPlaceInItsFile) {
  const Descriptor log(::open(at("log").c_str(), O_WRONLY | O_CREAT, S_IRWXU));
  fs::create_symlink("/dev/fd/" + std::to_string(log.get()), at("stdout"));
  ASSERT_EQ(::write(log.get(), "before ", 7), 7);
  write_file(at("stdout"), "report");
  ASSERT_EQ(::write(log.get(), " after", 6), 6);
  EXPECT_EQ(read_file(at("log")), "before report after");
}

TEST_F(Files, LinksAreFollowedEvenToNothing) {
  fs::create_symlink("second", at("first"));
  fs::create_symlink("new/file", at("second"));
  for (const char* content : {"made", "replaced"}) {
    write_file(at("first"), content);
    EXPECT_EQ(read_file(at("new/file")), content);
  }
  EXPECT_TRUE(fs::is_symlink(at("first")) && fs::is_symlink(at("second")));
}

TEST_F(Files, BadPlaceIsTheUsersFault) {
  fs::create_symlink("loop", at("loop"));
  fs::create_directory(at("folder"));
  EXPECT_THAT([&] { write_file(at("loop"), ""); }, ThrowsMessage<UsageError>(HasSubstr("links")));
  EXPECT_THAT([&] { write_file(at("folder"), ""); },
              ThrowsMessage<UsageError>(HasSubstr("Is a directory")));
  EXPECT_THAT(list_folder(folder_.path()), ElementsAre(at("folder"), at("loop")));
}

TEST_F(Files, PrivateFileStaysPrivate) {
  write_file(at("grades"), "old");
  const auto mine = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(at("grades"), mine);
  write_file(at("grades"), "new");
  EXPECT_EQ(fs::status(at("grades")).permissions(), mine);
}

TEST_F(Files, WriteThatFailsHalfwayLeavesTheOldFile) {
  write_file(at("grades"), "old");
  rlimit usual{};
  ::getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &small);
  auto writing = std::async([&] { write_file(at("grades"), std::string(200, 'x')); }).share();
  writing.wait();
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT([&] { writing.get(); },
              ThrowsMessage<HarnessError>(HasSubstr("grades: cannot write it: File too large")));
  EXPECT_EQ(read_file(at("grades")), "old");
  EXPECT_THAT(list_folder(folder_.path()), ElementsAre(at("grades")));
}

TEST_F(Files, HashOfAFileIsTheHashOfItsBytes) {
  const std::string long_line(100'000, 'x');
  append_file(at("file"), long_line);
  append_file(at("file"), "end");
  EXPECT_EQ(sha256_of_file(at("file")), sha256(long_line + "end"));
}

}  // namespace
}  // namespace grader::inline base
