#include "core/images/ImageDiff.h"
#include "core/model/Versions.h"
#include "tests/gtest/Matchers.h"

#include <QRandomGenerator>

namespace rockyard {
namespace {

/// `witness` reads two versions on each line, and prints <, = or >.
void expectSameOrder(const std::vector<QStringList>& parts, const QStringList& witness,
                     std::partial_ordering (*compare)(const QString&, const QString&))
{
    QRandomGenerator random(440);
    const auto any = [&](const QStringList& choices) {
        return choices[random.bounded(static_cast<int>(choices.size()))];
    };
    QStringList pairs;
    QStringList ours;
    for (int count = 0; count < 600; ++count) {
        QString first;
        QString second;
        for (const QStringList& choices : parts) {
            const QString part = any(choices);
            first += part;
            second += random.bounded(3) == 0 ? any(choices) : part;
        }
        pairs << first + ' ' + second;
        const std::partial_ordering order = compare(first, second);
        ours << QString(std::is_lt(order) ? "<" : "") + (std::is_eq(order) ? "=" : "") + (std::is_gt(order) ? ">" : "");
    }
    const lab::Outcome theirs = lab::runProgram(witness, (pairs.join('\n') + '\n').toUtf8());
    ASSERT_TRUE(exitsWith(theirs, 0));
    for (qsizetype index = 0; index < pairs.size(); ++index) {
        EXPECT_EQ(ours[index], theirs.out.section('\n', index, index)) << pairs[index].toStdString();
    }
}

} // namespace

TEST(Versions, PythonsAreOrderedAsPipOrdersThem)
{
    expectSameOrder({{"", "", "v", "1!"},
                     {"2", "2.0", "2.9.0", "2.10", "02.10.0.1"},
                     {"", "", "a0", "a20261111", "b1", "rc1", "-RC.2", "c1", ".alpha"},
                     {"", "", ".post1", "-1", "post", ".r2"},
                     {"", "", ".dev0", ".dev20261101", "dev"},
                     {"", "", "+rocm7.1", "+rocm7.10", "+rocm7.1.git1", "+cu128", "+7", "+10"}},
                    {"/usr/bin/python3", "-c", R"(import sys; from packaging.version import Version
for line in sys.stdin:
    a, b = map(Version, line.split()); print("<=>"[(a >= b) + (a > b)]))"},
                    comparePythonVersions);
    EXPECT_EQ(comparePythonVersions("main", "1.0"), std::partial_ordering::unordered);
}

TEST(Versions, DebiansAreOrderedAsDpkgOrdersThem)
{
    expectSameOrder({{"", "", "0:", "1:", "10:"},
                     {"6.4", "6.4.0", "6.04", "6.10", "6.4.60400", "99999999999999999999999"},
                     {"", "", "~rc1", "~~", "+dfsg", "a", ".a", "-2"},
                     {"", "-0", "-1", "-1~22.04", "-1ubuntu1", "-1+deb12u1", "-10"}},
                    {"perl", "-MDpkg::Version", "-lane", "print qw(< = >)[1 + version_compare($F[0], $F[1])]"},
                    compareDebianVersions);
}

TEST(ImageDiff, TheGpuStackComesFirstAndEachChangeHasItsEcosystemsDirection)
{
    const Installed first{{"apt:bash", "5.2"},     {"apt:rocblas", "4.4~rc1"}, {"env:EMPTY", ""},
                          {"env:HSA_XNACK", "0"},  {"pip:numpy", "2.0"},       {"pip:same", "1"},
                          {"pip:torch", "2.10.0"}, {"rocm:ROCm", "7.2.0"}};
    const Installed second{{"apt:bash", "1:5.1"},  {"apt:rocblas", "4.4"},  {"env:HSA_XNACK", "1"},
                           {"pip:aiter", "0.1"},   {"pip:numpy", "2.0rc1"}, {"pip:same", "1"},
                           {"pip:torch", "2.9.0"}, {"rocm:ROCm", "10.1.0"}};
    EXPECT_EQ(describeDifferences(compareInstalled(first, second)).join('\n'), R"(rocm ROCm: 7.2.0 → 10.1.0 (newer)
pip torch: 2.10.0 → 2.9.0 (older)
pip aiter: 0.1 (added)
apt rocblas: 4.4~rc1 → 4.4 (newer)
env HSA_XNACK: 0 → 1 (changed)
pip numpy: 2.0 → 2.0rc1 (older)
apt bash: 5.2 → 1:5.1 (newer)
env EMPTY:  (removed))");
}

} // namespace rockyard
