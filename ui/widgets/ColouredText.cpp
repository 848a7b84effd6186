#include "ui/widgets/ColouredText.h"

#include <QSyntaxHighlighter>

namespace rockyard {
namespace {

class LineHighlighter : public QSyntaxHighlighter {
public:
    LineHighlighter(QTextDocument* document, ColouredText::Colouring colouring)
        : QSyntaxHighlighter(document), m_colouring(colouring)
    {
    }

protected:
    void highlightBlock(const QString& line) override
    {
        const ColouredText::Span span = m_colouring(line);
        setFormat(static_cast<int>(span.start), static_cast<int>(span.length), toneColor(span.tone));
    }

private:
    ColouredText::Colouring m_colouring;
};

} // namespace

ColouredText::ColouredText(const QString& objectName, const QString& accessibleName, Colouring colouring)
    : m_highlighter(new LineHighlighter(document(), colouring))
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setFont(monospaceFont());
    setTabChangesFocus(true);
    document()->setDocumentMargin(8);
}

void ColouredText::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        const QSignalBlocker notAnEdit(this);
        m_highlighter->rehighlight();
    }
}

} // namespace rockyard
