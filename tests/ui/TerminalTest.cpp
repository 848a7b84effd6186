#include "tests/ui/TerminalDriver.h"
#include "ui/widgets/Theme.h"

#include <QDesktopServices>
#include <QRandomGenerator>
#include <QSignalSpy>

namespace rockyard {

class TerminalTest : public QObject {
    Q_OBJECT

    static QByteArray numberedLines(int first, int last, const char* end = "\r\n")
    {
        QByteArray lines;
        for (int number = first; number <= last; ++number) {
            lines += "line " + QByteArray::number(number) + end;
        }
        return lines;
    }

Q_SIGNALS:
    void linkOpened(const QUrl& /*link*/);

private Q_SLOTS:
    static void initTestCase() { applyTheme(Theme::Dark); }

    static void readsColoursAndCharactersHoweverTheyAreSplit()
    {
        TerminalDriver user({20, 3});
        const QByteArray output = "\x1b[31ma\x1b[38;5;200;2mb\x1b[22;48:2::1:2:3;58;5;1mc\x1b[m日e\u0301🧪\xff\u0085."
                                  "\x1b_hidden\x1b\\\x1b]0;日\a\x1b[s\r\n\x1b(0lq\x1b(B\x1b[u!";
        for (const char byte : output) {
            user.screen.feed({1, byte});
        }
        QCOMPARE(user.rows(), (QStringList{"abc日e\u0301🧪\ufffd.!", "┌─", ""}));
        QCOMPARE(user.screen.cursor().column, 11);
        QVERIFY(user.cell(0, 0).style == CellStyle{.ink = CellStyle::indexed | 1});
        QVERIFY(user.cell(1, 0).style == (CellStyle{.ink = CellStyle::indexed | 200, .faint = true}));
        QVERIFY(user.cell(2, 0).style == (CellStyle{CellStyle::indexed | 200, CellStyle::exact | 0x010203}));
        user.screen.feed("\x1b[1;5Hx\x1b[1;2H\x1b[2P\x1b[@");
        QCOMPARE(user.rows().first(), "a  xe\u0301🧪\ufffd.!");
    }

    static void wrapsTextAnewOnResizing()
    {
        TerminalDriver user({10, 3});
        user.screen.feed("one\r\n0123456789\r\nabcdefghi日本語\r\n$ ");
        const QString text = "one\n0123456789\nabcdefghi日本語\n$";
        QCOMPARE(user.rows(), (QStringList{"abcdefghi", "日本語", "$"}));
        QCOMPARE(allText(user.screen), text);
        user.resize({30, 4});
        QCOMPARE(user.rows().join('\n'), text);
        user.screen.feed("\x1b[?1049h\x1b[Heditor\0337");
        user.resize({12, 3});
        QCOMPARE(allText(user.screen), "editor\n\n");
        user.screen.feed("\x1b[?1049lls");
        QCOMPARE(user.rows(), (QStringList{"abcdefghi日", "本語", "$ ls"}));
        user.screen.feed("\x1b[H\x1b[2J\x1b[3J");
        QCOMPARE(allText(user.screen), "\n\n");
    }

    static void survivesAnyOutputAndResizing()
    {
        TerminalScreen screen;
        screen.feed("\x1b[5b\x1b[" + QByteArray("1;").repeated(40) + "H-\x1b[");
        screen.resize({40, 24});
        screen.feed("3b");
        QCOMPARE(allText(screen).trimmed(), "----");

        const QByteArrayList pieces{"\r\n",     "text",    "日",     "\xcc\x81",    "\t",          "\0337",
                                    "\0338",    "\x1bM",   "\x1b#6", "\x1b[?1049h", "\x1b[?1049l", "\x1b[?69h",
                                    "\x1b[?6h", "\x1b[4h", "\x1b",   "\x1b[",       "\x1b]0;",     "\a",
                                    "\xc2\x85", "\xe6",    "\x1b(0", "\x1b[!p",     "\x1b[41m",    "\u304b\u3099"};
        const QByteArray commands = "@ABCDEFGHIJKLMPSTXZbdefmrs";
        QRandomGenerator random(4);
        for (int round = 0; round < 50'000; ++round) {
            screen.feed(pieces[random.bounded(pieces.size())].repeated(random.bounded(1, 9)));
            screen.feed({random.bounded(2), static_cast<char>(random.bounded(256))});
            const int row = random.bounded(60);
            const int column = random.bounded(120);
            screen.feed(QString("\x1b[%1;%2").arg(row).arg(column).toLatin1() +
                        commands[random.bounded(commands.size())]);
            if (round % 20 == 0) {
                screen.resize({column + 10, row + 2});
                QVERIFY(screen.cursor() < (GridPlace{screen.grid().endLine() - 1, column + 10}));
            }
        }
        screen.feed("\033cstill here");
        QCOMPARE(allText(screen).trimmed().right(10), "still here");
    }

    static void recoversFromAProgramThatWasCutOff()
    {
        TerminalDriver user({20, 4});
        user.screen.feed("$ vi\r\n\x1b[?1049;1;1002;1004;2004h\x1b[?25l\x1b[2;3r\x1b[31m\x1b(0text\x1b]0;ti");
        user.screen.resetModes();
        user.screen.feed("lost");
        user.click(user.at(1, 1));
        user.screen.sendFocus(true);
        user.screen.paste("p");
        QTest::keyClick(&user.view, Qt::Key_Up);
        QCOMPARE(user.takeSent(), "p\x1b[A");
        QCOMPARE(user.rows(), (QStringList{"$ vi", "lost", "", ""}));
        QVERIFY(user.screen.modes().cursorIsVisible && user.cell(0, 1).style == CellStyle());
        user.screen.startFreshScreen();
        user.screen.feed("new");
        user.resize({30, 3});
        QCOMPARE(user.rows().first(), "new");
        QCOMPARE(allText(user.screen), "$ vi\nlost\nnew\n\n");
    }

    static void sendsWhatAnXtermWould()
    {
        TerminalDriver user;
        user.type("a B");
        QTest::keyClick(&user.view, Qt::Key_C, Qt::ControlModifier);
        QTest::keyClick(&user.view, 'b', Qt::AltModifier);
        QTest::keyClick(&user.view, Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::keyClick(&user.view, Qt::Key_Left, Qt::ControlModifier);
        for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Up, Qt::Key_Backspace, Qt::Key_Return}) {
            QTest::keyClick(&user.view, key);
        }
        QCOMPARE(user.takeSent(), "a B\x03\033b\x1b[1;5D\t\x1b[A\x7f\r");

        QInputMethodEvent input("にほ", {});
        input.setCommitString("語");
        QCoreApplication::sendEvent(&user.view, &input);
        QVERIFY(!user.view.grab().isNull());
        QCOMPARE(user.takeSent(), "語");

        user.screen.feed("\x1b[?2004;1004;1049h\x1b]11;?\a");
        QCOMPARE(user.takeSent(), "\x1b]11;rgb:2626/2a2a/3232\x1b\\");
        user.screen.paste("a\n\x1b[201~b");
        QCOMPARE(user.takeSent(), "\x1b[200~a\r[201~b\x1b[201~");
        user.view.clearFocus();
        user.turnWheel(-1);
        QCOMPARE(user.takeSent(), "\x1b[O\x1b[B\x1b[B\x1b[B");

        user.screen.feed("\x1b[?1004l\x1b[?1006;1002hword");
        user.drag(user.at(2, 1), user.at(4, 1));
        user.turnWheel(1);
        QCOMPARE(user.takeSent(), "\x1b[<0;3;2M\x1b[<32;5;2M\x1b[<0;5;2m\x1b[<64;1;1M");
        user.drag(user.at(0, 0), user.at(3, 0), Qt::ShiftModifier);
        QCOMPARE(user.copied(), "wor");
        QCOMPARE(user.takeSent(), "");
    }

    void copiesOnlyWhatTheUserSelects()
    {
        TerminalDriver user({20, 4});
        QApplication::clipboard()->setText("mine");
        user.screen.feed("\x1b]52;c;dGhlaXJz\afirst  \r\nsee (https://a.example/b?c=1).\r\n");
        QCOMPARE(user.copied(), "mine");
        QTest::mouseDClick(user.view.viewport(), Qt::LeftButton, {}, user.at(8, 1));
        QCOMPARE(user.copied(), "https://a.example/b?c=1");
        user.click(user.at(8, 1));
        QCOMPARE(user.copied(), "see (https://a.example/b?c=1).");
        const QSignalSpy opened(this, &TerminalTest::linkOpened);
        QDesktopServices::setUrlHandler("https", this, "linkOpened");
        user.click(user.at(1, 2), Qt::ControlModifier);
        QDesktopServices::unsetUrlHandler("https");
        QCOMPARE(opened.value(0).value(0), QUrl("https://a.example/b?c=1"));
        user.drag(user.at(1, 0), user.at(3, 1));
        user.screen.feed(numberedLines(1, 30));
        QCOMPARE(user.copied(), "irst\nsee");

        QTest::mousePress(user.view.viewport(), Qt::LeftButton, {}, user.at(0, 3));
        QTest::mouseMove(user.view.viewport(), user.at(0, -9));
        QTRY_COMPARE(user.copied().left(5), "first");
        QTest::mouseRelease(user.view.viewport(), Qt::LeftButton);
    }

    static void holdsItsPlaceInTheScrollback()
    {
        TerminalDriver user({20, 4});
        const QSignalSpy wanted(&user.view, &TerminalView::scrollbackWanted);
        user.screen.feed("$");
        user.turnWheel(1);
        user.turnWheel(1);
        QCOMPARE(wanted.size(), 1);
        user.screen.replaceScrollback(numberedLines(1, 50, "\n") + "\x1b[32m" + QByteArray(25, 'x') + '\n');
        QCOMPARE(user.rows().first(), "line 47");
        user.turnWheel(-1);
        QCOMPARE(user.rows(), (QStringList{"line 50", QString(20, 'x'), "xxxxx", "$"}));
        QVERIFY(user.cell(0, 2).style.ink == (CellStyle::indexed | 2) && user.cell(0, 3).style.ink == 0);
        user.screen.feed(numberedLines(1, 9000));
        user.resize({40, 4});
        QCOMPARE(user.rows().first(), "line 50");
        user.type("a");
        user.screen.feed(numberedLines(9001, 12'000));
        QCOMPARE(user.rows().first(), "line 11998");
        QVERIFY(allText(user.screen).startsWith("line 1998\n"));
        QTest::keyClick(&user.view, Qt::Key_PageUp, Qt::ShiftModifier);
        QCOMPARE(user.rows().first(), "line 11995");
        QCOMPARE(wanted.size(), 2);
    }

    static void searchesTheScrollback()
    {
        TerminalDriver user({60, 8});
        user.screen.feed(QByteArray(57, '-') + "needle\r\n" + numberedLines(1, 40) + "日本 Needle\r\n");
        QTest::keyClick(&user.view, Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        QWidget* query = QApplication::focusWidget();
        const auto* status = user.panel.findChild<QLabel*>("terminalMatches");
        QTest::keyClicks(query, "needle");
        QCOMPARE(status->text(), "2 of 2");
        QVERIFY(user.view.search().current() == (GridSpan{{42, 5}, {42, 11}}));
        QTest::keyClick(query, Qt::Key_Return);
        QCOMPARE(status->text(), "1 of 2");
        QCOMPARE(user.rows().at(1), "dle");
        QCOMPARE(user.panel.childAt(user.at(58, 0)), user.view.viewport());
        user.screen.feed("needle\r\n");
        QTRY_COMPARE(status->text(), "1 of 3");
        user.screen.replaceScrollback("needle needle needle\n");
        QVERIFY(status->text().endsWith("of 5"));
        user.panel.findChild<QPushButton*>("terminalMatchCase")->click();
        QVERIFY(status->text().endsWith("of 4"));
        QTest::keyClick(query, Qt::Key_Escape);
        QVERIFY(!query->isVisible() && user.view.hasFocus() && user.view.search().hits().empty());
        QCOMPARE(user.takeSent(), "");
    }

    static void paintsOnTheGridAtAnyZoom()
    {
        TerminalDriver user({40, 10});
        const QSignalSpy zoomed(&user.view, &TerminalView::zoomChanged);
        user.screen.feed("\x1b[38;2;1;2;3m█│\r\n█│\x1b[48;5;196m \x1b[m\r\n" + QByteArray(19, 'i') + "\x1b[37m ");
        for (const int notches : {0, 2, -4}) {
            user.turnWheel(notches, Qt::ControlModifier);
            const QImage image = user.view.viewport()->grab().toImage();
            const auto colorsIn = [&image](QRect area) {
                QSet<QRgb> colors;
                for (int pixel = 0; pixel < area.width() * area.height(); ++pixel) {
                    colors << image.pixel(area.topLeft() + QPoint(pixel % area.width(), pixel / area.width()));
                }
                return colors;
            };
            QCOMPARE(colorsIn(user.area(0, 0) | user.area(0, 1)), QSet{qRgb(1, 2, 3)});
            QCOMPARE(colorsIn(user.area(2, 1)), QSet{qRgb(255, 0, 0)});
            QCOMPARE(image.copy(user.area(1, 0)), image.copy(user.area(1, 1)));
            QCOMPARE(image.copy(user.area(18, 2)), image.copy(user.area(1, 2)));
            QVERIFY(colorsIn(user.area(18, 2)).size() > 1);
        }
        QVERIFY(user.screen.size().rows > 10);
        QTest::keyClick(&user.view, Qt::Key_0, Qt::ControlModifier);
        QVERIFY(user.screen.size() == (TerminalSize{40, 10}));
        QTest::keyClick(&user.view, Qt::Key_Plus, Qt::ControlModifier);
        user.view.setZoom(5);
        QCOMPARE(zoomed, (QList<QVariantList>{{2}, {-2}, {0}, {1}}));
    }

    static void runsVim()
    {
        TerminalDriver user({40, 10});
        user.run("seq 100 >file; echo before; vi -u NONE -N -n file; sed -n 100p file; read -r _");
        QVERIFY(user.shows(R"(\A1\n2\n(.*\n){6}9\n"file")"));
        user.type("G");
        QVERIFY(user.shows(R"(\A92\n(.*\n){7}100\n)"));
        user.resize({50, 14});
        QVERIFY(user.shows(R"(\A(\d+\n|~\n){13})")); // Keys that come with the signal can make vim miss it.
        user.type("A");
        user.screen.paste(" 日本");
        user.type("\x1bzb");
        QVERIFY(user.shows(R"(\A88\n(.*\n){11}100 日本\n)"));
        user.type("ZZ");
        QVERIFY(user.shows(R"(\Abefore\n100 日本\n)"));
    }

    static void runsHtopWithTheMouse()
    {
        TerminalDriver user({100, 40});
        user.run("htop -p $$; echo left; read -r _");
        QVERIFY(user.shows(R"(Mem\[.*\](.*\n)+ *PID USER(.*\n)+F1Help +F2Setup.*F10Quit\z)"));
        user.click(user.at(static_cast<int>(user.rows().last().indexOf("Quit")), 39));
        QVERIFY(user.shows("^left$"));
    }

    static void runsTmuxWithPanes()
    {
        TerminalDriver user({41, 8});
        user.run("tmux -S socket -f /dev/null new 'seq 30; cat' ';' set destroy-unattached ';' set mouse ';' "
                 "split-window -h 'echo 日本語; cat'");
        QVERIFY(user.shows(R"(\A25 {18}│日本語\n(\d\d {18}│\n){5} {20}│\n\[0\])"));
        QVERIFY(user.reaches([&] { return user.screen.modes().wantsMouse && user.screen.cursor().column == 21; }));
        user.click(user.at(3, 3));
        QVERIFY(user.reaches([&] { return user.screen.modes().cursorIsVisible && user.screen.cursor().column == 0; }));
        user.type("left");
        QVERIFY(user.shows("^left {16}│"));
        user.resize({61, 8});
        QVERIFY(user.shows("^left {26}│"));
    }

    static void interruptsAFlood()
    {
        TerminalDriver user;
        user.run("trap 'echo stopped' INT; yes flooding; read -r _");
        QVERIFY(user.shows("(flooding\n){20}"));
        QTest::keyClick(&user.view, Qt::Key_C, Qt::ControlModifier);
        QVERIFY(user.shows("stopped"));
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::TerminalTest)
#include "TerminalTest.moc"
