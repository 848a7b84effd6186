#include "core/base/Text.h"

#include "core/base/Files.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/remote/LocalConnection.h"
#include "tests/gtest/Matchers.h"

#include <QRandomGenerator>
#include <QStringEncoder>

namespace rockyard {

TEST(Quoting, AnyWordReachesACommandUnchanged)
{
    const QStringList pieces{"'",  "\"", "\\", "$(id)", "`id`", "$HOME", " ",  "\n", "!",
                             "%s", "*",  "~",  "#",     ";",    "é",     "日", "a",  "-"};
    QRandomGenerator random(1);
    QStringList words{""};
    while (words.size() < 500) {
        QString word;
        for (int length = random.bounded(1, 8); length > 0; --length) {
            word += pieces[random.bounded(pieces.size())];
        }
        words << word;
    }
    const CommandResult result = runLocally(QStringList{"printf", R"(%s\0)"} + words, {});
    EXPECT_EQ(QString::fromUtf8(result.out.constData(), result.out.size() - 1).split(QChar::Null), words);
}

TEST(Quoting, CommandsThatADockerfileWouldMisreadBecomeJson)
{
    EXPECT_EQ(dockerfileRun({"cd /src", "make"}), "RUN cd /src \\\n    && make");
    for (const char* command :
         {"a\nFROM b", "--mount=type=secret,id=x true", R"(["a"])", "cat <<EOF", "echo \\", "# note"}) {
        const QJsonArray call = QJsonDocument::fromJson(dockerfileRun({command}).mid(4).toUtf8()).array();
        EXPECT_EQ(call.last().toString(), command);
    }
}

TEST(LogFilter, KeepsColourAndDropsOtherControlsWhereverTheBytesAreCut)
{
    const QByteArray input = "a\x1b[1;31mb\x1b[2J\x1b]52;c;c2VjcmV0\x07"
                             "c\x1b]0;title\x1b\\d\x08\xc2\x9b\xc2\xa9\x1b(B\x1b[>4;2m\x1b]never ends\ne\r\n";
    for (qsizetype cut = 0; cut <= input.size(); ++cut) {
        LogFilter filter;
        const QByteArray head = filter.feed(input.left(cut));
        EXPECT_EQ(head + filter.feed(input.mid(cut)), QByteArray("a\x1b[1;31mbcd\xc2\xa9\ne\r\n")) << cut;
    }
}

TEST(LogFilter, PlainTextShowsTheLastStateOfAProgressLine)
{
    EXPECT_EQ(plainText("\x1b[91m10%\r100%\x1b[0m\r\ndone\n"), "100%\ndone");
}

TEST(Text, SizesAndDurationsReadNaturally)
{
    EXPECT_EQ(formatBytes(206'141'652'992), "192 GB");
    EXPECT_EQ(formatBytes(1'610'612'736), "1.5 GB");
    EXPECT_EQ(formatBytes(0), "0 B");
    EXPECT_EQ(formatDuration(59), "59 s");
    EXPECT_EQ(formatDuration(3725), "1 h 2 min");
}

TEST(Text, SuggestsOnlyWhatIsClose)
{
    EXPECT_EQ(suggestion("compnents", {"components", "check"}), "Did you mean 'components'?");
    EXPECT_EQ(suggestion("rnu", {"env", "run"}), "Did you mean 'run'?");
    EXPECT_EQ(suggestion("banana", {"components", "check"}), "Choose from: components, check.");
}

TEST(Files, TextReadsAlikeHoweverItWasSaved)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath("recipe.yaml");
    for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
        writeFile(path, QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QString("a: é\r\nb: 2\r")));
        EXPECT_EQ(readTextFile(path), "a: é\nb: 2\n");
    }
    writeFile(path, QByteArray("a: \xe9t\xe9\n"));
    EXPECT_TRUE(mentions(errorOf([&] { readTextFile(path); }), {"not UTF-8", "Save it as UTF-8"}));
    writeFile(path, QByteArray(1'000'001, '#'));
    EXPECT_TRUE(mentions(errorOf([&] { readTextFile(path); }), {"limit of 1 MB"}));
}

} // namespace rockyard
