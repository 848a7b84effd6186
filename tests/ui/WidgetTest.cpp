#include "ui/builds/LogView.h"
#include "ui/terminal/TerminalView.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTest>

namespace rockyard {

class WidgetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void terminalKeepsScrollbackAndWideCharacters()
    {
        TerminalScreen screen;
        screen.resize({20, 3});
        screen.feed("one\r\ntwo\r\n\x1b[31mthree\x1b[0m\r\n日本\r\nfive");
        QCOMPARE(screen.scrollbackRows(), 2);
        QCOMPARE(screen.allText(), "one\ntwo\nthree\n日本\nfive");
        QCOMPARE(screen.cell(0, 0).fg.indexed.idx, 1);
        screen.resize({30, 5});
        QCOMPARE(screen.allText(), "one\ntwo\nthree\n日本\nfive");
    }

    static void terminalSurvivesAnyOutputAndResizing()
    {
        TerminalScreen screen;
        screen.feed("\x1b[5b\x1b[" + QByteArray("1;").repeated(60) + "m-\x1b[");
        screen.resize({40, 24});
        screen.feed("3b");
        QCOMPARE(screen.allText().trimmed(), "----");

        const QByteArrayList pieces{"\r\n",     "text",    "日",     "\xcc\x81",    "\t",          "\0337",
                                    "\0338",    "\x1bM",   "\x1b#6", "\x1b[?1049h", "\x1b[?1049l", "\x1b[?69h",
                                    "\x1b[?6h", "\x1b[4h", "\x1b",   "\x1b[",       "\x1b]0;",     "\a"};
        const QByteArray commands = "@ABCDEFGHIJKLMPSTXZbdefmrs";
        QRandomGenerator random(4);
        for (int round = 0; round < 50'000; ++round) {
            screen.feed(pieces[random.bounded(pieces.size())]);
            const int row = random.bounded(60);
            const int column = random.bounded(120);
            screen.feed(QString("\x1b[%1;%2").arg(row).arg(column).toLatin1() +
                        commands[random.bounded(commands.size())]);
            if (round % 20 == 0) {
                screen.resize({column + 10, row + 2});
            }
        }
        screen.feed("\a\033c"
                    "still here");
        QCOMPARE(screen.text({0, 0}, {10, 0}), "still here");
    }

    static void terminalSendsWhatAnXtermWould()
    {
        TerminalView view;
        QByteArray sent;
        connect(&view.terminal(), &TerminalScreen::inputProduced, [&sent](const QByteArray& bytes) { sent += bytes; });
        QTest::keyClicks(&view, "a B");
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        QTest::keyClick(&view, 'b', Qt::AltModifier);
        for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Up, Qt::Key_Backspace, Qt::Key_Return}) {
            QTest::keyClick(&view, key);
        }
        QCOMPARE(sent, "a B\x03\033b\t\x1b[A\x7f\r");

        sent.clear();
        view.terminal().feed("\x1b[?2004h");
        view.terminal().paste("a\n\x1b[201~b");
        QCOMPARE(sent, "\x1b[200~a\r[201~b\x1b[201~");
    }

    static void terminalCopiesOnlyWhatTheUserSelects()
    {
        TerminalView view;
        view.resize(400, 200);
        view.show();
        QApplication::clipboard()->setText("mine");
        view.terminal().feed("\x1b]52;c;dGhlaXJz\afirst\r\nsecond");
        QCOMPARE(QApplication::clipboard()->text(), "mine");
        QTest::mousePress(view.viewport(), Qt::LeftButton, {}, {1, 10});
        QTest::mouseMove(view.viewport(), {300, 10});
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, {300, 10});
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->text(), "first");
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {}, {20, 30});
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->text(), "second");
    }

    static void logFollowsUntilTheUserScrollsUpAndCopiesWhatTheMouseSelects()
    {
        const QTemporaryDir folder;
        const auto log = std::make_shared<LogFile>(folder.filePath("log"), Job());
        LogView view;
        view.resize(400, 200);
        view.show();
        view.setLog(log, false);
        const auto append = [&](const QByteArray& bytes) {
            log->append(bytes);
            view.takeInNewRows();
            return view.viewport()->grab().toImage();
        };
        for (const Theme theme : {Theme::Dark, Theme::Light}) {
            applyTheme(theme);
            QCoreApplication::processEvents();
            const QImage image = append(log->size() == 0 ? "\x1b[32m████\x1b[0m\nsecond line\n10%" : "\r50%");
            QCOMPARE(image.pixelColor(12, 12), terminalColor(2));
        }
        QCOMPARE(view.shownRows(), (QStringList{"████", "second line", "50%"}));
        QTest::mousePress(view.viewport(), Qt::LeftButton, {}, {1, 30});
        QTest::mouseMove(view.viewport(), {300, 150});
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, {}, {300, 150});
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QApplication::clipboard()->text(), "second line\n50%");

        QTest::keyClick(&view, Qt::Key_End);
        append(QByteArray("\nrow").repeated(100'000) + "\nend\n");
        QCOMPARE(view.shownRows().last(), "end");
        QVERIFY(view.shownRows().size() < 20);
        view.verticalScrollBar()->triggerAction(QAbstractSlider::SliderPageStepSub);
        append("later\n");
        QCOMPARE(view.shownRows().last(), "row");
        QTest::keyClick(&view, Qt::Key_End);
        append("latest\n");
        QCOMPARE(view.shownRows().last(), "latest");
    }

    static void tableKeepsItsSelectionWhenRowsMove()
    {
        RowTable table("table", {"Name"});
        const QAbstractItemModelTester tester(table.model());
        const auto row = [](const QString& key) { return Row{key, {{key}}}; };
        table.setRows({row("a"), row("b")});
        table.select("b");
        table.setRows({row("c"), row("a"), row("b")});
        QCOMPARE(table.currentIndex().data().toString(), "b");
        table.setRows({row("c")});
        QCOMPARE(table.selectedKey(), "c");
        table.setRows({});
        QCOMPARE(table.selectedKey(), "");
    }

    static void textFromAHostIsNeverMarkup()
    {
        Banner banner;
        banner.showError({"<b>a</b>", "<img src=x>", "<a href=x>b</a>"});
        QCOMPARE(banner.findChildren<QLabel*>().size(), 3);
        for (const QLabel* label : banner.findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
        }
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::WidgetTest)
#include "WidgetTest.moc"
