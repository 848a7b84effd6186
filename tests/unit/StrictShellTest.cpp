#include "core/base/Files.h"
#include "core/base/Scripts.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {
namespace {

lab::Outcome runStrictly(const QStringList& arguments)
{
    const QTemporaryDir folder;
    writeFile(folder.filePath("rockyard-sh"), hostScript("recipes/shell").toUtf8());
    return lab::runProgram(QStringList{"sh", folder.filePath("rockyard-sh")} + arguments);
}

} // namespace

TEST(StrictShell, NoFailureHidesBehindALaterCommand)
{
    for (const char* step :
         {"cp /no/a /no/b; echo next", "cat /no/script | sh", "no-tests | tail -n 5", "false | head -n 1",
          "cat /no/file | grep -v -q x || false", "x=$(false; echo a)", "f() { false; true; }; f",
          "seq 99999999 | head -n 1; false; true", "yes | head -n 1; no-tests | tail", "if", "false | true",
          "{ false; echo a; } | cat", "! seq 3000000 | grep -q --ignore-case 1", "cat /no/file | seq 99999 | sed 1q"}) {
        EXPECT_NE(runStrictly({step}).status, 0) << step;
    }
}

TEST(StrictShell, AReaderMayCloseItsPipeAndAFailureMayBeExpected)
{
    const std::initializer_list<std::pair<const char*, const char*>> steps{
        {"yes | head -n 1 && echo next", "y\nnext\n"},
        {"seq 99999999 | head -n 1", "1\n"},
        {"seq 99999999 | sed 1q; echo next", "1\nnext\n"},
        {"if seq 999999 | grep -q 1; then echo found; fi", "found\n"},
        {"{ trap '' PIPE; seq 99999999; } | head -n 1; echo next", "1\nnext\n"},
        {"x=$(tr -d -c a </dev/urandom | head -c 3); echo $x", "aaa\n"},
        {"no-tests | tail || echo expected", "expected\n"},
        {"seq 3000000 | sed 1q && echo next", "1\nnext\n"},
        {"while :; do echo y; done | head -n 1 && echo next", "y\nnext\n"},
        {"grep no-such-user /etc/passwd | wc -l || true", "0\n"},
        {"(echo a; echo b) | wc -l; { echo c; } | cat", "2\nc\n"},
        {"false || echo $? | cat", "1\n"},
        {"case b in a | b) echo 'x | y' $((1|2)) ;; esac # c | d", "x | y 3\n"},
        {"cat <<END | tr a b\na | a\nEND", "b | b\n"},
        {"set +e; false; echo $?", "1\n"},
        {"test -e /no/x && echo yes\necho $#", "0\n"},
        {"seq 2 | while read -r n; do grep -q root /etc/passwd; echo $n; done", "1\n2\n"}};
    for (const auto& [step, printed] : steps) {
        const lab::Outcome outcome = runStrictly({step});
        EXPECT_TRUE(exitsWith(outcome, 0)) << step;
        EXPECT_EQ(outcome.out, printed) << step;
    }
}

TEST(StrictShell, EveryLineOfACheckIsAClaim)
{
    EXPECT_EQ(runStrictly({"--lines", "test -e /no/x && echo yes\ntrue"}).status, 1);
    EXPECT_EQ(runStrictly({"--lines", "true\nfalse | cat\ntrue"}).err, "This line failed: false | cat\n");
    EXPECT_EQ(runStrictly({"--lines", "! true\ntrue"}).status, 1);
    const lab::Outcome whole = runStrictly(
        {"--lines",
         "x=1\nif true; then\n echo a \\\n b\nfi\ncat <<END\nfalse\nEND\n# no\n\n! false\n[ $x = 1 ] &&\n echo c"});
    EXPECT_TRUE(exitsWith(whole, 0));
    EXPECT_EQ(whole.out, "a b\nfalse\nc\n");
}

} // namespace rockyard
