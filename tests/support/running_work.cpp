// Child processes, scratch folders, processor quotas, and the watch that stops long work.

#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "schemes/catalogue.hpp"
#include "support/child_server.hpp"
#include "support/parallel.hpp"
#include "support/process.hpp"
#include "support/processors.hpp"
#include "support/scratch_folder.hpp"
#include "support/work_watch.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/process.hpp"

namespace forsmith::testing {
namespace {

constexpr std::chrono::minutes child_patience{1};

TEST(ChildProcess, PassesMoreThanAPipeHoldsBothWays) {
  const std::string input = to_hex(random_bytes(1U << 20U));
  EXPECT_TRUE(run_child({.command = {"cat"}}, input, child_patience).output == input);
  EXPECT_EQ(run_child({.command = {"true"}}, input, child_patience).exit_code, 0);
}

TEST(ChildProcess, RunsNoLibrarysForkHandler) {
  static bool is_armed = false;
  ASSERT_EQ(::pthread_atfork(nullptr, nullptr,
                             [] {
                               if (is_armed) ::_exit(99);
                             }),
            0);
  is_armed = true;
  EXPECT_EQ(run_child({.command = {"true"}}, "", child_patience).exit_code, 0);
  is_armed = false;
}

TEST(ChildProcess, ArgumentsStayTextAndTheEndingIsReported) {
  EXPECT_EQ(run_child({.command = {"echo", "$HOME; *"}}, "", child_patience).output, "$HOME; *\n");
  const ChildResult result =
      run_child({.command = {"sh", "-c", "echo $ADDED ${HOME-gone} $(pwd -P); echo no >&2; exit 7"},
                 .environment = {"ADDED=yes", "HOME"},
                 .folder = "/"},
                "", child_patience);
  EXPECT_EQ(result.output + result.errors + result.ending(), "yes gone /\nno\nexited with 7");
  EXPECT_EQ(run_child({.command = {"sh", "-c", "kill -9 $$"}}, "", child_patience).signal, SIGKILL);
  EXPECT_THROW(ChildProcess({.command = {"forsmith-no-such-program"}}), CannotStart);
}

TEST(ChildProcess, OutlivesTheThreadThatMadeItAndAnswersInTurn) {
  const auto child = std::async(std::launch::async, [] {
                       return std::make_unique<ChildProcess>(ChildOptions{.command = {"cat"}});
                     }).get();
  const auto deadline = Clock::now() + child_patience;
  child->send("one\ntwo");
  EXPECT_EQ(child->read_line(deadline), "one");
  EXPECT_THROW(static_cast<void>(child->read_line(Clock::now())), ChildTimedOut);
  EXPECT_EQ(child->read(3, deadline), "two");
  child->signal(SIGTERM);
  EXPECT_EQ(child->read_line(deadline), std::nullopt);
}

TEST(ChildProcess, IsStoppedByTimeOutputOrAWatch) {
  EXPECT_THROW(static_cast<void>(run_child({.command = {"sleep", "600"}}, "", {})), ChildTimedOut);
  EXPECT_THAT([] { static_cast<void>(run_child({.command = {"yes"}, .most_output_bytes = 99}, "", child_patience)); },
              ::testing::ThrowsMessage<EnvironmentError>(::testing::HasSubstr("more than 99 bytes")));
  const WorkWatch watch({.deadline = Clock::now()});
  EXPECT_THROW(static_cast<void>(run_child({.command = {"sleep", "600"}}, "", child_patience)), OutOfTime);
}

TEST(ChildServer, OneThatKeepsCrashingIsGivenUp) {
  ChildServer server({.name = "the server", .command = [] {
                        return std::vector<std::string>{"sh", "-c", "ulimit -c 0; echo why; kill -SEGV $$"};
                      }});
  std::string message;
  eventually([&] {
    try {
      server.check();
    } catch (const EnvironmentError& error) {
      message = error.what();
    }
    return !message.empty();
  });
  EXPECT_EQ(message, "the server keeps crashing with signal 11: why");
}

TEST(ScratchFolder, ClearsAbandonedFoldersButNoneInUse) {
  const ScratchFolder in_use;
  // What a killed process leaves is a folder of such a name that nobody has locked.
  std::filesystem::path abandoned;
  {
    const ScratchFolder gone;
    abandoned = gone.path();
  }
  EXPECT_FALSE(exists(abandoned));
  std::error_code cleared_by_another_test;
  create_directories(abandoned / "inside", cleared_by_another_test);
  const ScratchFolder next;
  EXPECT_TRUE(eventually([&] { return !exists(abandoned); }));
  EXPECT_TRUE(exists(in_use.path()));
}

TEST(ProcessorQuota, IsTheTightestAmongTheAncestors) {
  const TemporaryFolder root;
  for (const char* const folder : {"proc/self", "sys/fs/cgroup/a/b", "sys/fs/cgroup/cpu,cpuacct"}) {
    make_folder(root / folder);
  }
  root.write("proc/self/cgroup", "0::/a/b\n");
  root.write("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
  EXPECT_EQ(processor_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/a/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  EXPECT_EQ(processor_quota(root.path()), 3U);

  root.write("proc/self/cgroup", "5:cpuset:/a\n4:cpu,cpuacct:/container\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(processor_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(processor_quota(root.path()), 1U);
}

TEST(WorkWatch, FollowsAndStopsHoursOfWorkOnAnyThread) {
  const auto tall = make_scheme("slh-dsa-shake-128f:h=30,d=1");
  const auto wide = make_scheme("slh-dsa-shake-128f:h=2,d=1,a=30");
  const auto signer = wide->signer(wide->generate_random().secret_key);
  for (const unsigned threads : {1U, 3U}) {
    set_thread_count(threads);
    {
      std::stop_source stop;
      std::atomic<double> total = 0;
      const WorkWatch watch({.stop = stop.get_token(), .progress = [&](double /*done*/, double begun) {
                               total = begun;
                               stop.request_stop();
                             }});
      EXPECT_THROW(static_cast<void>(tall->generate_random()), Interrupted);
      // Each leaf has 35 chains of 16 hashes.
      EXPECT_NEAR(total / 0x1p30, 560, 5);
    }
    const WorkWatch outer({.deadline = Clock::now()});
    const WorkWatch inner({});
    EXPECT_THROW(static_cast<void>(signer->sign(to_bytes("message"))), OutOfTime);
  }
  set_thread_count(0);
}

}  // namespace
}  // namespace forsmith::testing
