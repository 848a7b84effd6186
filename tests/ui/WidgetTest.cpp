#include "ui/builds/LogView.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/RowTable.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTest>

namespace rockyard {

class WidgetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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
        RowTable table("table", "Table", {"Name"});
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
        table.setRows({row("a"), row("c")});
        QCOMPARE(table.selectedKey(), "c");
    }

    static void headingsFitBeforeTheFirstRowsArrive()
    {
        const QString heading = "Fingerprint of the key";
        const RowTable table("table", "Table", {heading, "Hosts"});
        QVERIFY(table.columnWidth(0) > table.fontMetrics().horizontalAdvance(heading));
    }

    static void anyDialogGrowsForTextThatArrivesLater()
    {
        QDialog dialog;
        auto* label = new QLabel;
        label->setWordWrap(true);
        startDialog(&dialog, "Keys", 40)->addWidget(label);
        dialog.show();
        label->setText(QString("rack-0001, ").repeated(60));
        QTRY_VERIFY(label->height() >= label->heightForWidth(label->width()));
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
