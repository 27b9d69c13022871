// Work that takes long, or meets a limit of the machine.

#include <gtest/gtest.h>
#include <sched.h>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <csignal>

#include "support/file_lock.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {
namespace {

Words keygen_into(const TemporaryFolder& folder, const std::string& scheme) {
  return {"keygen", scheme, "--secret-key", folder / "key", "--public-key", folder / "pub"};
}

Words sign_from(const TemporaryFolder& folder, const std::string& scheme) {
  return {"sign",        scheme,        "--secret-key", folder / "key", "--message", folder.write("message", "hello"),
          "--signature", folder / "sig"};
}

TEST(SlowLongWork, KeygenAndSignPredictTheirTimeShowProgressAndStop) {
  const TemporaryFolder tall;
  const TemporaryFolder wide;
  const std::string wide_set = "slh-dsa-shake-128f:h=2,d=1,a=30";
  ASSERT_TRUE(succeeds(run_forsmith(keygen_into(wide, wide_set))));
  Process keygen(forsmith_command(keygen_into(tall, "slh-dsa-shake-128f:h=30,d=1") + Words{"--threads", "1"}));
  Process sign(forsmith_command(sign_from(wide, wide_set) + Words{"--threads", "1"}));
  for (Process* const process : {&keygen, &sign}) {
    EXPECT_THAT(process->wait_for_line(" takes "), ::testing::HasSubstr("hashes, about "));
    process->wait_for_line(" left");
    process->signal(SIGINT);
    EXPECT_EQ(process->wait().exit_code, 130);
  }
  EXPECT_FALSE(std::filesystem::exists(tall / "key") || std::filesystem::exists(wide / "sig"));
}

TEST(SlowLongWork, AProgressLineOnANarrowTerminalEndsWithAWholeClause) {
  const TemporaryFolder folder;
  const FileDescriptor terminal(::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK));
  if (!terminal) GTEST_SKIP() << "this machine has no pseudo-terminals";
  ::unlockpt(terminal.get());
  const winsize size{24, 60, 0, 0};
  ::ioctl(terminal.get(), TIOCSWINSZ, &size);
  const Process keygen(Words{"sh", "-c", "exec \"$@\" 2>\"$0\"", ::ptsname(terminal.get())} +
                           forsmith_command(keygen_into(folder, "slh-dsa-shake-128f:h=30,d=1")),
                       {.environment = {"TERM=xterm"}});
  std::string shown;
  ASSERT_TRUE(eventually([&] {
    std::array<char, 256> piece{};
    shown.append(piece.data(),
                 static_cast<std::size_t>(std::max<ssize_t>(0, ::read(terminal.get(), piece.data(), piece.size()))));
    return std::ranges::count(shown, '\r') >= 3;
  }));
  const std::size_t bar = shown.find("[  ");
  ASSERT_NE(bar, std::string::npos) << shown;
  EXPECT_THAT(shown.substr(bar, shown.find('\r', bar) - bar), ::testing::MatchesRegex(".*(hashes|/s)"));
}

TEST(SignCommand, WarnsOfAPrehashThatIsWeakerThanTheSet) {
  const TemporaryFolder folder;
  const std::string set = "slh-dsa-shake-256f:h=4,d=2";
  ASSERT_TRUE(succeeds(run_forsmith(keygen_into(folder, set))));
  const Outcome weak = run_forsmith(sign_from(folder, set) + Words{"--prehash", "sha2-224"});
  EXPECT_TRUE(succeeds(weak));
  EXPECT_THAT(weak.err, ::testing::HasSubstr("gives 112 bits, below the set's 256"));
  EXPECT_THAT(run_forsmith(sign_from(folder, set) + Words{"--prehash", "sha2-512"}).err,
              ::testing::Not(::testing::HasSubstr("pre-hash")));
}

TEST(SlowMachineLimits, TooLittleAddressSpaceForThreadsNeverMeansNotValid) {
  const TemporaryFolder folder;
  const std::string set = "picnic-l1-fs";
  ASSERT_TRUE(succeeds(run_forsmith(keygen_into(folder, set))));
  ASSERT_TRUE(succeeds(run_forsmith(sign_from(folder, set))));
  const Words verify = under_ulimit(
      "-v 400000", forsmith_command({"verify", set, "--public-key", folder / "pub", "--message", folder / "message",
                                     "--signature", folder / "sig", "--threads", "64"}));
  EXPECT_TRUE(succeeds(run_program(verify)));
#ifndef __clang__
  // Stacks this large cannot fit, and then GCC's OpenMP exits with 1. Clang's aborts.
  EXPECT_EQ(run_program(verify, {.environment = {"OMP_STACKSIZE=1G"}}).exit_code, 3);
#endif
}

TEST(MachineLimits, OpenMpsThreadCountIsTheDefault) {
  const Words plan = {"forge", "slh-dsa-sha2-128f:h=4", "--dry-run", "--json"};
  const ProcessOptions seven{.environment = {"OMP_NUM_THREADS=7,2"}};
  EXPECT_EQ(json_of(run_forsmith(plan, seven)).value("threads", 0), 7);
  EXPECT_EQ(json_of(run_forsmith(plan + Words{"--threads", "3"}, seven)).value("threads", 0), 3);
}

TEST(MachineLimits, ServersGetEveryProcessorThoughOpenMpPinsTheirParentAndDieWithIt) {
  const TemporaryFolder folder;
  Process forge(forsmith_command({"forge", "slh-dsa-sha2-128f:h=30,d=15", "--attack", "splice", "--max-time", "1h",
                                  "--dir", folder / "run", "--threads", "1"}),
                {.environment = {"OMP_PROC_BIND=true"}});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "run/result.json"); }));
  const std::vector<pid_t> servers = forge.children();
  if (servers.empty()) GTEST_SKIP() << "this kernel does not list a process's children";
  cpu_set_t ours{};
  ::sched_getaffinity(0, sizeof ours, &ours);
  for (const pid_t server : servers) {
    cpu_set_t theirs{};
    ::sched_getaffinity(server, sizeof theirs, &theirs);
    EXPECT_EQ(CPU_COUNT(&theirs), CPU_COUNT(&ours));
  }
  forge.signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return !is_locked(folder / "run/redis/lock"); }));
}

}  // namespace
}  // namespace forsmith::testing
