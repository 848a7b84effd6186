#include "ui/builds/LogView.h"

#include "ui/widgets/Theme.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace rockyard {
namespace {

constexpr int longestLogLine = 2000;
// Text keeps its colour's index, so that a change of theme reaches lines that are already there.
constexpr int colourIndexProperty = QTextFormat::UserProperty;

void setColourIndex(QTextCharFormat& format, int index)
{
    format.setProperty(colourIndexProperty, index);
    format.setForeground(terminalColor(index));
}

} // namespace

LogView::LogView()
{
    setObjectName("log");
    setAccessibleName(tr("Build log"));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLineWrapMode(NoWrap);
    setMaximumBlockCount(mostLines);
    setFont(monospaceFont());
    document()->setDocumentMargin(8);
}

void LogView::reset(bool fromLegacyBuilder)
{
    m_fromLegacyBuilder = fromLegacyBuilder;
    clear();
    m_filter = {};
    m_decoder.resetState();
    m_format = {};
    m_overwriteLine = false;
}

bool LogView::isAtEnd() const
{
    return verticalScrollBar()->value() == verticalScrollBar()->maximum();
}

void LogView::appendBytes(const QByteArray& bytes)
{
    static const QRegularExpression control(R"(\x1b\[([0-9:;]*)m|[\r\n])");
    const bool following = isAtEnd();
    const QString text = m_decoder(m_filter.feed(bytes));
    QTextCursor cursor(document());
    cursor.movePosition(QTextCursor::End);
    cursor.beginEditBlock();
    qsizetype start = 0;
    for (const QRegularExpressionMatch& match : control.globalMatch(text)) {
        appendText(cursor, QStringView(text).mid(start, match.capturedStart() - start));
        start = match.capturedEnd();
        if (match.capturedView() == u"\n") {
            cursor.insertBlock();
            m_overwriteLine = false;
        } else if (match.capturedView() == u"\r") {
            m_overwriteLine = true;
        } else {
            applyColour(match.captured(1));
        }
    }
    appendText(cursor, QStringView(text).mid(start));
    cursor.endEditBlock();
    if (following) {
        verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
    }
}

void LogView::appendText(QTextCursor& cursor, QStringView text)
{
    if (text.isEmpty()) {
        return;
    }
    if (std::exchange(m_overwriteLine, false)) {
        cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
        cursor.removeSelectedText();
    }
    if (const qsizetype room = longestLogLine - cursor.positionInBlock(); room >= 0) {
        cursor.insertText(text.size() > room ? text.left(room).toString() + "…" : text.toString(), m_format);
    }
}

void LogView::applyColour(const QString& parameters)
{
    const QStringList codes = parameters.split(';');
    for (qsizetype index = 0; index < codes.size(); ++index) {
        const int code = codes[index].toInt();
        if (code == 0 || code == 39 || (code == 91 && m_fromLegacyBuilder)) {
            m_format = {};
        } else if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) {
            // Black and white would vanish in one theme or the other.
            m_format = {};
            if (code % 10 != 0 && code % 10 != 7) {
                setColourIndex(m_format, code % 10);
            }
        } else if (code == 38 || code == 48) {
            const bool indexed = codes.value(index + 1) == "5";
            if (code == 38 && indexed) {
                setColourIndex(m_format, codes.value(index + 2).toInt());
            }
            index += indexed ? 2 : 4;
        }
    }
}

void LogView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() != QEvent::PaletteChange) {
        return;
    }
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        for (QTextLayout::FormatRange range : block.textFormats()) {
            if (range.format.hasProperty(colourIndexProperty)) {
                setColourIndex(range.format, range.format.intProperty(colourIndexProperty));
                cursor.setPosition(block.position() + range.start);
                cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
                cursor.setCharFormat(range.format);
            }
        }
    }
    cursor.endEditBlock();
}

void LogView::resizeEvent(QResizeEvent* event)
{
    const bool following = isAtEnd();
    QPlainTextEdit::resizeEvent(event);
    if (following) {
        verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
    }
}

} // namespace rockyard
