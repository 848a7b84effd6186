#pragma once

#include "core/remote/LocalConnection.h"
#include "tests/ui/TerminalContents.h"
#include "ui/terminal/TerminalPanel.h"

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

namespace rockyard {

/// A terminal on the screen, used as a person would, and optionally joined to a program on a pseudo-terminal.
class TerminalDriver {
public:
    explicit TerminalDriver(TerminalSize size = {80, 24})
    {
        panel.show();
        resize(size);
        panel.setFocus();
        std::ignore = QTest::qWaitForWindowActive(&panel);
        QObject::connect(&screen, &TerminalScreen::inputProduced, &panel, [this](const QByteArray& bytes) {
            m_sent += bytes;
            if (m_channel) {
                m_channel->write(bytes);
            }
        });
        QObject::connect(&view, &TerminalView::gridResized, &panel, [this] {
            if (m_channel) {
                m_channel->resize(screen.size());
            }
        });
    }

    // The panel reports its loss of focus after the other members are gone.
    ~TerminalDriver() { screen.disconnect(&panel); }

    void resize(TerminalSize size)
    {
        const QRectF last = view.cellArea({view.topLine() + size.rows - 1, size.columns - 1});
        const QPoint corner = (last.bottomRight() + view.cellArea({view.topLine(), 0}).topLeft()).toPoint();
        panel.resize(QSize(corner.x(), corner.y()) + panel.size() - view.viewport()->size());
        QCoreApplication::processEvents();
    }

    void run(const QString& script)
    {
        const QString setup = R"(cd "$1"; export HOME="$1" LC_ALL=C.UTF-8; unset TMUX XDG_CONFIG_HOME; )";
        m_channel = m_connection->open({setup + script, {m_home.path()}, screen.size()});
    }

    bool shows(const QString& pattern)
    {
        const QRegularExpression wanted(pattern, QRegularExpression::MultilineOption);
        return reaches([&] { return rows().join('\n').contains(wanted); });
    }

    /// Passes on the program's output until then.
    bool reaches(const std::function<bool()>& goal)
    {
        for (const QDeadlineTimer limit(20'000); !goal();) {
            const Output output = m_channel->read({}, Clock::now() + std::chrono::milliseconds(20));
            screen.feed(output.out);
            QCoreApplication::processEvents();
            if (limit.hasExpired()) {
                qWarning().noquote() << rows().join('\n');
                return false;
            }
        }
        return true;
    }

    QStringList rows() const
    {
        QStringList shown;
        for (qint64 line = view.topLine(); shown.size() < screen.size().rows; ++line) {
            shown << textOfSpan(screen.grid(), {{line, 0}, {line, screen.size().columns}});
        }
        return shown;
    }

    TerminalCell cell(int column, int row) const { return screen.grid().line(view.topLine() + row).at(column); }
    QRect area(int column, int row) const { return view.cellArea({view.topLine() + row, column}).toRect(); }
    /// Just inside the cell's left edge.
    QPoint at(int column, int row) const { return area(column, row).topLeft() + QPoint(1, 4); }
    QByteArray takeSent() { return std::exchange(m_sent, {}); }

    void type(const QByteArray& text)
    {
        for (const char letter : text) {
            QTest::keyClick(&view, letter);
        }
    }

    void click(QPoint point, Qt::KeyboardModifiers held = {})
    {
        QTest::mouseClick(view.viewport(), Qt::LeftButton, held, point);
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers held = {})
    {
        QTest::mousePress(view.viewport(), Qt::LeftButton, held, from);
        QTest::mouseMove(view.viewport(), to);
        QTest::mouseRelease(view.viewport(), Qt::LeftButton, held, to);
    }

    /// Positive is away from the user.
    void turnWheel(int notches, Qt::KeyboardModifiers held = {})
    {
        QWheelEvent event(at(0, 0), at(0, 0), {}, {0, 120 * notches}, {}, held, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(view.viewport(), &event);
    }

    QString copied()
    {
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        return QApplication::clipboard()->text();
    }

    TerminalPanel panel;
    TerminalView& view = panel.view();
    TerminalScreen& screen = view.terminal();

private:
    QByteArray m_sent;
    QTemporaryDir m_home;
    std::shared_ptr<Connection> m_connection = std::make_shared<LocalConnection>();
    Channel m_channel;
};

} // namespace rockyard
