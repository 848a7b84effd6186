#include "core/logs/RowFilter.h"
#include "tests/unit/Logs.h"

#include <QRandomGenerator>

namespace rockyard {
namespace {

/// Two interleaved steps, with all that makes a log hard to read.
QByteArray untidyLog(QRandomGenerator& random, int lines)
{
    const QByteArrayList pieces{"make ", "Error",    "error: ", "\x1b[1;31m", "\x1b[0m\x1b[K",
                                "é日",   "\xff\xc3", "\t",      "42 "};
    QByteArray log = "#5 [a 2/2] RUN make\n#6 [b 3/3] RUN make\n";
    for (int line = 0; line < lines; ++line) {
        log += random.bounded(3) == 0 ? "#5 0.1 " : "#6 0.2 ";
        for (int count = random.bounded(8); count > 0; --count) {
            log += pieces[random.bounded(pieces.size())];
        }
        log += random.bounded(300) == 0 ? QByteArray("日").repeated(random.bounded(5000)) : QByteArray();
        log += random.bounded(50) == 0 ? "\n\n" : "\n";
    }
    return log + "#5 0.3 unfinished";
}

QList<std::pair<int, QByteArray>> rowsOf(const LogFile& log)
{
    QList<std::pair<int, QByteArray>> rows;
    const auto add = [&rows](qint64, LogRow entry, std::string_view bytes) {
        rows << std::pair(static_cast<int>(entry.step), QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())));
        return true;
    };
    forEachRow(log, {}, 0, log.rowCount(), add, {});
    return rows;
}

} // namespace

TEST(LogFile, IsTheSameWhereverItsBytesAreCutAndAfterARestart)
{
    QRandomGenerator random(5);
    const QByteArray text = untidyLog(random, 5000);
    const SampleLog whole(Builder::BuildKit, text);
    const QString path = whole.folder.filePath("cut");
    const QByteArray bytes = "==> [build] Building\n" + text;
    const StepSet chosen{whole.step("Compiling a")};
    RowFilter filter(chosen);
    for (qsizetype done = 0; done < bytes.size();) {
        LogFile log(path, whole.job);
        log.load([] {}, {});
        ASSERT_EQ(log.size(), done);
        for (int piece = 0; piece < 100 && done < bytes.size(); ++piece, done = log.size()) {
            log.append(bytes.mid(done, random.bounded(1, 600)));
            filter.update(log);
        }
        ASSERT_TRUE(done < bytes.size() || rowsOf(log) == rowsOf(whole.log));
    }
    QByteArray joined;
    qint64 row = 0;
    qint64 place = 0;
    for (const auto& [step, rowBytes] : rowsOf(whole.log)) {
        joined += rowBytes;
        ASSERT_EQ(filter.placeOf(row), place);
        if (chosen.contains(step)) {
            ASSERT_EQ(filter.rowAt(place++), row);
            ASSERT_FALSE(rowBytes.startsWith("#6"));
        }
        ++row;
    }
    EXPECT_EQ(filter.count(), place);
    EXPECT_GT(place, text.count("#5 ") - 1);
    EXPECT_TRUE(joined == bytes);
}

TEST(LogFile, ASecondReaderLeavesTheFirstOnesCopyAlone)
{
    const SampleLog first(Builder::Podman, "one\n");
    LogFile second(first.folder.filePath("log"), first.job);
    second.load([] {}, {});
    second.append("other\n");
    EXPECT_EQ(second.size(), 6);
    EXPECT_EQ(readTextFile(first.folder.filePath("log")), "==> [build] Building\none\n");
}

TEST(LogFile, ALongLineIsShownInPiecesAndCopiedWholeAndAProgressBarStaysOneRow)
{
    const QByteArray line = QByteArray(5'001'213, 'x') + "needle" + QByteArray(5'000'000, 'y');
    const SampleLog sample(Builder::Podman, line + '\n' + QByteArray("\r 7% of it").repeated(20'000) + "\r100%\r\n");
    const qint64 last = sample.log.rowCount() - 1;
    EXPECT_EQ(sample.textAt(1).size(), LogFile::rowBytes);
    EXPECT_EQ(sample.textAt(last), "100%");
    EXPECT_TRUE(textBetween(sample.log, {}, {1, 0}, {last, 3}, {}) == line + "\n100");
    // This match starts in one piece and ends in the next.
    const auto found = LogSearch{LogPattern("needle")}.findNext(sample.log, 0, false, {});
    EXPECT_TRUE(sample.textAt(found.value_or(0)).endsWith("xnee"));
}

TEST(LogText, KeepsColourAndTheLastStateOfAProgressLine)
{
    const LogText text = readLogText("#5 0.1 10%\r\x1b[2J\x1b]0;title\a\x1b[31mré\x1b[0m \xff!\r\n");
    EXPECT_EQ(text.text, "#5 0.1 ré \uFFFD!");
    EXPECT_EQ(text.prefixLength, 7);
    ASSERT_EQ(text.colours.size(), 2);
    EXPECT_EQ(text.colours[0].index, 1);
    EXPECT_EQ(text.colours[1].start, 9);
    EXPECT_EQ(readLogText("\x1b[91mquiet", true).colours[0].index, -1);
}

TEST(LogSearch, FindsWhatARowByRowSearchOfTheShownTextFinds)
{
    QRandomGenerator random(6);
    const SampleLog sample(Builder::BuildKit, untidyLog(random, 6000));
    const qint64 rows = sample.log.rowCount();
    const auto all = rowsOf(sample.log);
    QStringList shown;
    for (qint64 row = 0; row < rows; ++row) {
        shown << sample.textAt(row);
    }
    for (const char* expression :
         {"error: make", "(?i)ERROR42", "É|é日e", R"(42\s+#)", "^#5.*42 $", "[^q]*Error", "^", "absent"}) {
        for (const StepSet& steps : {StepSet(), StepSet{sample.step("Compiling b")}}) {
            const LogSearch search{LogPattern(expression), steps};
            std::vector<qint64> expected;
            for (qint64 row = 0; row < rows; ++row) {
                // Only a line's first piece has its start.
                const bool isAnchoredAway = expression[0] == '^' && row > 0 && !all[row - 1].second.endsWith('\n');
                if ((steps.empty() || steps.contains(all[row].first)) && !isAnchoredAway &&
                    shown[row].contains(search.pattern.forText())) {
                    expected.push_back(row);
                }
            }
            SCOPED_TRACE(expression);
            ASSERT_EQ(search.count(sample.log, 0, rows, {}), std::ssize(expected));
            if (expected.size() > 2) {
                const std::size_t middle = expected.size() / 2;
                EXPECT_EQ(search.findNext(sample.log, expected[middle], false, {}), expected[middle + 1]);
                EXPECT_EQ(search.findNext(sample.log, expected[middle], true, {}), expected[middle - 1]);
                EXPECT_EQ(search.findNext(sample.log, expected.back(), false, {}), expected.front());
                EXPECT_EQ(search.findNext(sample.log, expected.front(), true, {}), expected.back());
            }
        }
    }
}

TEST(LogSearch, PlainTextIsNoExpressionAndABadExpressionIsExplained)
{
    const SampleLog sample(Builder::Podman, "a.c (É)\nabc (é)\n" + QByteArray(60, 'a') + "!\n");
    const auto count = [&](const QString& query, bool isExpression, bool matchCase) {
        return LogSearch{LogPattern::forQuery(query, isExpression, matchCase)}.count(sample.log, 0, 4, {});
    };
    EXPECT_EQ(count("A.C (", false, false), 1);
    EXPECT_EQ(count("A.C", true, false), 2);
    EXPECT_EQ(count("é", false, false), 2);
    EXPECT_EQ(count("é", false, true), 1);
    EXPECT_TRUE(mentions(errorOf([&] { count("a.c (", true, false); }), {"missing closing parenthesis", "plain text"}));
    EXPECT_TRUE(mentions(errorOf([&] { count("^(a+)+$", true, false); }), {"takes too long"}));
}

} // namespace rockyard
