#include "ui/recipes/CodeView.h"

#include <QRegularExpression>
#include <QScrollBar>

namespace rockyard {
namespace {

ColouredText::Span colourCodeLine(const QString& line)
{
    static const QRegularExpression keyword(R"(^[A-Z]+(?= )|^[\s-]*[\w.-]+:(?= |$))");
    if (line.trimmed().startsWith('#')) {
        return {0, line.size(), Tone::Good};
    }
    return {0, keyword.match(line).capturedLength(), Tone::Info};
}

} // namespace

CodeView::CodeView(const QString& objectName, const QString& accessibleName)
    : ColouredText(objectName, accessibleName, colourCodeLine)
{
    setLineWrapMode(NoWrap);
}

void CodeView::showText(const QString& text)
{
    if (text != toPlainText()) {
        const int position = verticalScrollBar()->value();
        setPlainText(text);
        verticalScrollBar()->setValue(position);
    }
}

void CodeView::replaceText(const QString& text)
{
    const int position = verticalScrollBar()->value();
    QTextCursor cursor(document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(text);
    document()->setModified(false);
    verticalScrollBar()->setValue(position);
}

} // namespace rockyard
