#include <atomic>
#include <thread>

#include "engine/support/duration.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/saved_file.hpp"
#include "engine/support/temporary_folder.hpp"
#include "engine/support/text.hpp"
#include "engine/support/thread_pool.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> lines_in(std::string bytes) {
  LineReader reader = LineReader::from_bytes(std::move(bytes));
  std::vector<std::string> lines;
  while (const std::optional<Line> line = reader.next()) {
    lines.push_back(line->too_long ? "…" : line->text);
  }
  return lines;
}

TEST(LineReader, ReadsTextAsPeopleSaveIt) {
  for (const std::string& bytes :
       {std::string("a b\n\nc\n"), std::string("\ufeffa\u00a0b\r\n\r\nc"),
        std::string("a b\r\rc\r"), as_utf16("a b\n\nc\n"),
        std::string("\xfe\xff\0a\0 \0b\0\n\0\n\0c", 14)}) {
    EXPECT_THAT(lines_in(bytes), ElementsAre("a b", "", "c"));
  }
  EXPECT_THAT(lines_in("\xff\xfe\xc0\x03\x3c\xd8\xb2\xdf"), ElementsAre("π🎲"));
}

TEST(LineReader, HasLimits) {
  EXPECT_THAT(lines_in(std::string(5000, 'x') + "\nnext"), ElementsAre("…", "next"));
  EXPECT_THAT([] { lines_in(std::string(2'000'000, 'x')); }, refuses("not a text file"));
  EXPECT_THAT([] { lines_in(as_utf16("a b").substr(2)); }, refuses("without a byte-order mark"));
}

TEST(Text, OfUsersStaysText) {
  EXPECT_EQ(printable("πα\x1b[2J\xe6\n"), "πα\ufffd[2J\ufffd\ufffd");
  EXPECT_EQ(shell_word("it's $x"), R"('it'\''s $x')");
  EXPECT_EQ(shell_word("a\x1b[2J"), R"($'a\x1b\x5b2J')");
  EXPECT_EQ(shell_word("runs/a-1"), "runs/a-1");
}

TEST(Text, IsMeasuredAndComparedByItsCharacters) {
  EXPECT_EQ(display_width("Άννα"), 4);
  EXPECT_EQ(display_width("将棋e\u0301"), 5);
  EXPECT_EQ(fold("ΠΌΡΤΕΣ"), fold("πορτες"));
  EXPECT_EQ(fold("Ab\xff"), "ab\xff");
}

TEST(Duration, NeedsAUnit) {
  EXPECT_EQ(parse_duration("1h 30M").count(), 5400);
  EXPECT_EQ(parse_duration("250ms").count(), 0.25);
  for (const char* text : {"8", "", "h", "8 hours", "1e3s"}) {
    EXPECT_THAT([=] { parse_duration(text); }, refuses("not a time")) << text;
  }
  for (const char* text : {"0s", "-1h", "400d"}) {
    EXPECT_THAT([=] { parse_duration(text); }, refuses("out of range")) << text;
  }
  EXPECT_EQ(format_duration(Seconds(1205)), "20m05s");
}

TEST(Files, ALogLosesOnlyItsTornLine) {
  const TemporaryFolder folder;
  const Path log = folder.path() / "log";
  replace_file(log, "one\ntwo\nthr");
  std::vector<std::string> lines;
  recover_log(log, [&](const std::string& line) { lines.push_back(line); });
  append_line(log, "three");
  EXPECT_THAT(lines, ElementsAre("one", "two"));
  EXPECT_EQ(read_file(log, 100), "one\ntwo\nthree\n");
  EXPECT_THAT([&] { read_file(log, 5); }, refuses("the limit is 5 bytes"));
}

TEST(Files, AreReplacedWithoutHarmToTheirModeLinksOrNeighbours) {
  namespace fs = std::filesystem;
  const TemporaryFolder folder;
  const Path file = folder.path() / "a";
  replace_file(file, "old");
  replace_file(folder.path() / "a.part", "mine");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("a", folder.path() / "link");
  replace_file(folder.path() / "link", "new");
  EXPECT_EQ(read_file(file, 9), "new");
  EXPECT_EQ(read_file(folder.path() / "a.part", 9), "mine");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const std::vector<std::string> inputs = {folder.path() / "link"};
  EXPECT_THAT([&] { refuse_to_overwrite(file, true, inputs); }, refuses("inputs"));
}

TEST(Files, ASavedOneHasOneWriterAndKeepsOthersEdits) {
  const TemporaryFolder folder;
  const Path path = folder.path() / "a";
  SavedFile file(path, 9);
  file.save("one");
  EXPECT_THAT([&] { SavedFile(path, 9); }, refuses("in use"));
  replace_file(path, "edited");
  EXPECT_THROW(file.save("two"), std::runtime_error);
  EXPECT_EQ(read_file(path, 9), "edited");
}

TEST(Files, AFolderHasOneOwnerAtATime) {
  const TemporaryFolder folder;
  std::optional<FolderLock> lock(folder.path());
  EXPECT_THAT([&] { FolderLock{folder.path()}; }, refuses("in use"));
  lock.reset();
  EXPECT_NO_THROW(FolderLock{folder.path()});
}

TEST(ThreadPool, RunsEveryTaskOnceAndPassesOnAnException) {
  ThreadPool pool(4);
  EXPECT_THROW(pool.for_each(100, [](std::size_t) { throw std::range_error("fails"); }),
               std::range_error);
  std::atomic<std::size_t> sum = 0;
  for (int round = 0; round < 50; ++round) pool.for_each(100, [&](std::size_t i) { sum += i; });
  EXPECT_EQ(sum, 50 * 4950);
}

TEST(ThreadPool, RunsLoopsWithinLoopsAndSideBySide) {
  ThreadPool pool(4);
  std::array<std::array<std::array<int, 10>, 10>, 2> counts{};
  const auto fill = [&](auto& rows) {
    pool.for_each(10,
                  [&](std::size_t i) { pool.for_each(10, [&](std::size_t j) { ++rows[i][j]; }); });
  };
  std::thread other([&] { fill(counts[0]); });
  fill(counts[1]);
  other.join();
  EXPECT_THAT(counts, testing::Each(testing::Each(testing::Each(1))));
}

TEST(ThreadPool, HasAsManyThreadsAsAskedEvenOnFewerCores) {
  const int threads = usable_cores() + 3;
  std::atomic<int> arrived = 0;
  std::atomic<int> met = 0;
  const Stopwatch stopwatch;
  ThreadPool(threads).for_each(threads, [&](std::size_t) {
    for (++arrived; arrived < threads && stopwatch.elapsed().count() < 30;)
      std::this_thread::yield();
    met += arrived == threads ? 1 : 0;
  });
  EXPECT_EQ(met, threads);
}

}  // namespace
}  // namespace tavli::test
