#include "core/inventory/Inventory.h"
#include "core/inventory/NamedSecrets.h"
#include "core/remote/LocalConnection.h"
#include "tests/unit/Logs.h"

#include <csignal>
#include <sys/resource.h>

namespace rockyard {

/// The refusals of docs/limits.md that the tests of recipes, imports and logins don't meet.
class StatedLimits : public testing::Test {
protected:
    QTemporaryDir home;
    Services services{Folders{home.path(), home.path(), home.path()}};
};

TEST_F(StatedLimits, AHostsNameAndNote)
{
    const auto refusal = [this](qsizetype nameLength, qsizetype noteLength) {
        const Host host{.name = QString(nameLength, 'n'), .address = "gpu", .note = QString(noteLength, 'x')};
        return errorOf([&] { addHost(services, host); });
    };
    EXPECT_TRUE(mentions(refusal(129, 0), {"up to 128"}));
    EXPECT_TRUE(mentions(refusal(1, 2001), {"limit of 2000"}));
    EXPECT_EQ(refusal(128, 2000), "");
}

TEST_F(StatedLimits, ASecretsValue)
{
    EXPECT_TRUE(
        mentions(errorOf([this] { keepNamedSecret(services, "token", QString(64'001, 'x'), {}); }), {"64,000"}));
}

TEST_F(StatedLimits, ACommandsOutputAndTime)
{
    const auto here = std::make_shared<LocalConnection>();
    EXPECT_TRUE(mentions(errorOf([&] { here->run({"cat /dev/zero"}, {}); }), {"limit of 64 MB"}));
    EXPECT_TRUE(mentions(errorOf([&] { here->run({"sleep 600"}, {}, std::chrono::seconds(1)); }), {"within 1 s"}));
}

TEST_F(StatedLimits, WhatIsCopiedFromALog)
{
    const SampleLog sample(Builder::Podman, (QByteArray(999, 'x') + '\n').repeated(16'100));
    const auto copyUpTo = [&](qint64 row) { return errorOf([&] { textBetween(sample.log, {}, {}, {row, 0}, {}); }); };
    EXPECT_TRUE(mentions(copyUpTo(sample.log.rowCount()), {"16 million"}));
    EXPECT_EQ(copyUpTo(10), "");
}

TEST_F(StatedLimits, AFileThatNoLongerFitsKeepsWhatItHad)
{
    const QString path = home.filePath("recipe.yaml");
    writeFile(path, QByteArray("old"));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, SIG_IGN);
    // One that stays in Qt's buffer until the end, and one that doesn't.
    for (const qsizetype size : {100, 100'000}) {
        const rlimit tight{10, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
        const QString error = errorOf([&] { writeFile(path, QByteArray(size, 'x')); });
        setrlimit(RLIMIT_FSIZE, &usual);
        EXPECT_TRUE(mentions(error, {"Can't write", "free space"}));
        EXPECT_EQ(readTextFile(path), "old");
    }
}

} // namespace rockyard
