#include "ui/recipes/CodeView.h"

#include "ui/widgets/Theme.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>

namespace rockyard {
namespace {

class KeywordHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override
    {
        static const QRegularExpression keyword(R"(^[A-Z]+(?= )|^[\s-]*[\w.-]+:(?= |$))");
        if (line.trimmed().startsWith('#')) {
            setFormat(0, line.size(), toneColor(Tone::Good));
        } else {
            setFormat(0, keyword.match(line).capturedLength(), toneColor(Tone::Info));
        }
    }
};

} // namespace

CodeView::CodeView(const QString& objectName, const QString& accessibleName)
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setFont(monospaceFont());
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    document()->setDocumentMargin(8);
    new KeywordHighlighter(document());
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

void CodeView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (auto* highlighter = document()->findChild<QSyntaxHighlighter*>();
        highlighter && event->type() == QEvent::PaletteChange) {
        const QSignalBlocker notAnEdit(this);
        highlighter->rehighlight();
    }
}

} // namespace rockyard
