#include "ui/widgets/DiffView.h"

#include "ui/widgets/Theme.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace rockyard {
namespace {

class DiffHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override
    {
        static const QRegularExpression start(R"(\A(?:  )?(?:(@@.*|--- .*|\+\+\+ .*|[0-9a-f]{10}(?= ))|(\+.*)|(-.*)))");
        const QRegularExpressionMatch match = start.match(line);
        int group = 0;
        for (const Tone tone : {Tone::Muted, Tone::Good, Tone::Bad}) {
            ++group;
            setFormat(static_cast<int>(match.capturedStart(group)), static_cast<int>(match.capturedLength(group)),
                      toneColor(tone));
        }
    }
};

} // namespace

DiffView::DiffView(const QString& objectName, const QString& accessibleName)
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setFont(monospaceFont());
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    document()->setDocumentMargin(8);
    new DiffHighlighter(document());
}

void DiffView::blendIn()
{
    setStyleSheet("QPlainTextEdit { border: none; background: transparent; padding: 0 }");
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(0);
    // A plain text's layout counts its height in lines.
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, [this](QSizeF size) {
        if (const int wanted = qRound(size.height() * (fontMetrics().lineSpacing() + 1)) + 4;
            wanted != maximumHeight()) {
            setFixedHeight(wanted);
            Q_EMIT heightChanged();
        }
    });
}

void DiffView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (auto* highlighter = document()->findChild<QSyntaxHighlighter*>();
        highlighter && event->type() == QEvent::PaletteChange) {
        highlighter->rehighlight();
    }
}

} // namespace rockyard
