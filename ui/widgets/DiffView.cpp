#include "ui/widgets/DiffView.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>

namespace rockyard {
namespace {

ColouredText::Span colourDiffLine(const QString& line)
{
    static const QRegularExpression start(R"(\A(?:  )?(?:(@@.*|--- .*|\+\+\+ .*|[0-9a-f]{10}(?= ))|(\+.*)|(-.*)))");
    const QRegularExpressionMatch match = start.match(line);
    int group = 0;
    for (const Tone tone : {Tone::Muted, Tone::Good, Tone::Bad}) {
        if (match.hasCaptured(++group)) {
            return {match.capturedStart(group), match.capturedLength(group), tone};
        }
    }
    return {};
}

} // namespace

DiffView::DiffView(const QString& objectName, const QString& accessibleName)
    : ColouredText(objectName, accessibleName, colourDiffLine)
{
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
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

} // namespace rockyard
