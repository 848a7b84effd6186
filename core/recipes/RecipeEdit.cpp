#include "core/recipes/RecipeEdit.h"

#include "core/base/YamlOutline.h"
#include "core/recipes/RecipeFile.h"

#include <QSet>

#include <yaml-cpp/yaml.h>

// NOLINTBEGIN(misc-no-recursion): a recipe is a tree of a few levels.
namespace rockyard {
namespace {

using PartKind = YamlPart::Kind;

bool isComponentPath(const QStringList& path)
{
    return path.size() == 2 && path.front() == "components";
}

/// In such a map a key without a value still counts.
bool hasUsersKeys(const QStringList& path)
{
    return !path.isEmpty() && !isComponentPath(path) &&
           QStringList{"components", "env", "mirrors", "options"}.contains(path.back());
}

bool isTrueFlag(const YamlPart& part)
{
    return part.isPlain && part.text == "true";
}

void dropFalseFlags(YamlPart& whole)
{
    whole.parts.removeIf([](const YamlPart& part) { return part.isPlain && part.text == "false"; });
    std::ranges::for_each(whole.parts, dropFalseFlags);
}

/// The one spelling of a recipe, in which only numbers and flags are plain.
YamlPart canonicalParts(const Recipe& recipe)
{
    YamlPart root = outlineYaml(writeRecipe(recipe));
    dropFalseFlags(root);
    return root;
}

/// A single value counts as a list of one.
QList<YamlPart> itemsOfPart(const YamlPart& part)
{
    return part.kind == PartKind::Text && !part.text.isEmpty() ? QList{part} : part.parts;
}

/// In the quotes of `like`, where they can hold it.
QString spellText(const QString& text, bool inFlow, const YamlPart& like = {})
{
    static const QRegularExpression printable(R"(\A[ -~\pL\pN]*\z)");
    static const QRegularExpression plain(R"(\A(?!.*(?: #|: |[: ]\z))(?:[\pL\pN_/]|~/))");
    static const QRegularExpression endsFlowText(R"([,:?\[\]{}])");
    // Other readers would take these for numbers, dates or flags.
    static const QRegularExpression typed(R"(\A(?:\d[\d_:-]*\.?\d*(?:e[+-]?\d+)?|0[xo]\w+|true|false|yes|no|on|off)\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (text.contains(printable) && like.opener != '"') {
        if (like.opener == '\'') {
            return '\'' + QString(text).replace('\'', "''") + '\'';
        }
        if (text.contains(plain) && text.toLower() != "null" && !(inFlow && text.contains(endsFlowText)) &&
            (!text.contains(typed) || (like.isPlain && like.text.contains(typed)))) {
            return text;
        }
    }
    YAML::Emitter out;
    out << YAML::DoubleQuoted << text.toStdString();
    return QString::fromUtf8(out.c_str());
}

/// On one line, and as short as it can be said.
QString spellValue(const YamlPart& value, bool inFlow, const YamlPart& like = {})
{
    if (value.kind == PartKind::Text) {
        return spellText(value.text, inFlow, value.isPlain ? value : like);
    }
    if (value.parts.empty() && !inFlow) {
        return {};
    }
    if (isComponentPath(value.path) && value.parts.size() == 1 && value["version"].isSet()) {
        return spellValue(value["version"], inFlow, like);
    }
    QStringList parts;
    for (const YamlPart& part : value.parts) {
        parts << (value.kind == PartKind::Map ? spellText(part.key(), true) + ": " : QString()) +
                     spellValue(part, true, part.text == like.text ? like : YamlPart());
    }
    return value.isSet() ? QString(value.kind == PartKind::Map ? "{%1}" : "[%1]").arg(parts.join(", ")) : "null";
}

/// An entry of the edited map or list. One that is new has no source.
struct EntryChange {
    const YamlPart* source = nullptr;
    YamlPart before;
    YamlPart after;
};

std::vector<EntryChange> matchItems(const YamlPart& source, QList<YamlPart> before, QList<YamlPart> after)
{
    // The reader skips items without a value.
    for (qsizetype index = 0; index < source.parts.size(); ++index) {
        if (!source.parts[index].isSet()) {
            before.insert(std::min(index, before.size()), YamlPart());
            after.insert(std::min(index, after.size()), YamlPart());
        }
    }
    // An option's item of several lines is read as several.
    before = before.size() == source.parts.size() ? before : source.parts;
    std::vector<EntryChange> changes(after.size());
    std::vector<bool> taken(before.size());
    const auto take = [&](EntryChange& change, qsizetype index) {
        taken[index] = true;
        change.source = &source.parts[index];
        change.before = before[index];
    };
    for (qsizetype place = 0; place < after.size(); ++place) {
        changes[place].after = after[place];
        for (qsizetype index = 0; index < before.size() && !changes[place].source; ++index) {
            if (!taken[index] && before[index] == after[place]) {
                take(changes[place], index);
            }
        }
    }
    // A new item in the place of one that has gone is an edit of it.
    qsizetype next = 0;
    for (EntryChange& change : changes) {
        if (!change.source && next < before.size() && !taken[next]) {
            take(change, next);
        }
        next = change.source ? change.source - source.parts.data() + 1 : next;
    }
    return changes;
}

struct EntrySurroundings {
    QString gap;         ///< The white space and comment lines before it.
    QString comma = ","; ///< In brackets, with any spaces before it.
    QString note;        ///< In brackets, the comment after its comma.
};

/// Copies the author's text, and departs from it only where two canonical recipes differ.
class RecipeRewriter {
public:
    explicit RecipeRewriter(const QString& text) : m_text(text), m_root(outlineYaml(text))
    {
        const auto nested = std::ranges::find_if(m_root.parts, [this](const YamlPart& part) {
            return !part.parts.empty() && !part.isFlow() && part.alias.isEmpty() &&
                   column(part.begin) > column(part.entry);
        });
        m_step = nested == m_root.parts.end() ? 2 : column(nested->begin) - column(nested->entry);
    }

    QString rewrite(const YamlPart& before, const YamlPart& after)
    {
        return collection(m_root, matchKeys(m_root, before, after), m_text.size());
    }

private:
    QString span(qsizetype from, qsizetype to) const { return m_text.mid(from, std::max<qsizetype>(to - from, 0)); }
    qsizetype column(qsizetype at) const { return at == 0 ? 0 : at - m_text.lastIndexOf('\n', at - 1) - 1; }
    static QString newLine(qsizetype indent) { return '\n' + QString(indent, ' '); }

    /// Outside brackets an entry has the rest of its line, and the comments that are indented under it.
    qsizetype endOfEntry(const YamlPart& part, bool inFlow) const
    {
        static const QRegularExpression comment(R"(\s*#[^\n]*)");
        qsizetype end = inFlow ? part.end : endOfLine(m_text, part.end);
        for (QString found; !inFlow && !(found = matchAt(comment, m_text, end)).isEmpty() &&
                            column(end + found.indexOf('#')) > column(part.entry);) {
            end += found.size();
        }
        return end;
    }

    std::vector<EntryChange> matchKeys(const YamlPart& source, const YamlPart& before, const YamlPart& after) const
    {
        static const QRegularExpression comment(R"(\s#)");
        const bool usersKeys = hasUsersKeys(source.path);
        const bool leavesOwnRocm = source.path == QStringList{"rocm"} && !after.isSet();
        std::vector<EntryChange> changes;
        for (const YamlPart& part : source.parts) {
            EntryChange change{&part, before[part.key()], after[part.key()]};
            if (leavesOwnRocm && part.key() == "from") {
                change.after = {PartKind::Text, "base"};
            } else if (isTrueFlag(change.before) && !change.after.isSet()) {
                change.after = {.kind = PartKind::Text, .text = "false", .isPlain = true};
            }
            // A key of ours may stay without a value, to hold its comments and flags.
            const bool stays = !change.before.isSet() || std::ranges::any_of(change.before.parts, isTrueFlag) ||
                               span(part.entry, endOfEntry(part, source.isFlow())).contains(comment);
            if (change.after.isSet() || (stays && !usersKeys && !leavesOwnRocm)) {
                changes.push_back(change);
            }
        }
        const auto keyOf = [](const EntryChange& change) {
            return (change.source ? *change.source : change.after).key();
        };
        auto place = changes.begin();
        for (const YamlPart& part : after.parts) {
            const auto found = std::ranges::find(changes, part.key(), keyOf);
            if (found == changes.end()) {
                place = changes.insert(usersKeys ? changes.end() : place, {nullptr, {}, part}) + 1;
            } else {
                place = found + 1;
            }
        }
        // Only the components' order has a meaning.
        if (source.path == QStringList{"components"}) {
            std::ranges::sort(changes, {}, [&](const EntryChange& change) { return &after[keyOf(change)]; });
        }
        return changes;
    }

    /// An alias gives way to its value once its anchor has changed, gone or moved below it.
    QString kept(const YamlPart& whole)
    {
        if (!whole.alias.isEmpty()) {
            return m_anchors.contains(whole.alias) ? span(whole.begin, whole.end) : spellValue(whole, true);
        }
        QString text;
        qsizetype at = whole.begin;
        for (const YamlPart& part : whole.parts) {
            text += span(at, part.begin) + kept(part);
            at = part.end;
        }
        m_anchors << whole.anchor;
        return text + span(at, whole.end);
    }

    /// What follows a colon or a dash. `note` is the rest of that line.
    QString newValue(const YamlPart& value, bool inFlow, qsizetype indent, const YamlPart& like,
                     const QString& note) const
    {
        const bool takesLines = value.path.size() == 1 && value.isSet() && !like.isSet() && !inFlow &&
                                (hasUsersKeys(value.path) || value.key() == "run" || value.key() == "check");
        if (!takesLines) {
            const QString text = spellValue(value, inFlow, like);
            return (text.isEmpty() ? text : ' ' + text) + note;
        }
        QString lines = note;
        for (const YamlPart& part : value.parts) {
            lines += newLine(indent + m_step) + newEntry(value.kind, part, false, indent + m_step, {});
        }
        return lines;
    }

    QString newEntry(PartKind within, const YamlPart& value, bool inFlow, qsizetype indent, const YamlPart& like) const
    {
        if (within == PartKind::Map) {
            return spellText(value.key(), inFlow) + ':' + newValue(value, inFlow, indent, {}, {});
        }
        return (inFlow ? "" : "- ") + spellValue(value, inFlow, like);
    }

    QString replaced(const EntryChange& change, bool inFlow) const
    {
        static const QRegularExpression header(R"([|>][\d+-]*)");
        static const QRegularExpression fitsBlock(R"(\A(?=\S)[\t\n\P{C}]*(?<=\S)\n?\z)");
        static const QRegularExpression lineStart(R"(\n(?=[^\n]))");
        static const QRegularExpression firstLine(R"(\s*)");
        const YamlPart& source = *change.source;
        YamlPart value = change.after;
        QString lead = span(source.entry, source.begin);
        QString note = span(source.end, endOfEntry(source, inFlow));
        // An option's lines are a list to writeRecipe.
        if (source.text.contains('\n') && value.kind == PartKind::List && value.path.contains("options")) {
            QStringList lines;
            std::ranges::transform(value.parts, std::back_inserter(lines), &YamlPart::text);
            value = {PartKind::Text, lines.join('\n')};
        }
        if (source.isBlockText()) {
            const qsizetype headerEnd = endOfLine(m_text, source.begin);
            const QString headerNote = span(source.begin + matchAt(header, m_text, source.begin).size(), headerEnd);
            if (value.text.contains(fitsBlock) && !source.text.trimmed().isEmpty()) {
                const bool isTrimmed = change.before.text == source.text.trimmed() && change.before.text != source.text;
                const bool endsLine = value.text.endsWith('\n');
                const QString lines = '\n' + value.text.chopped(endsLine ? 1 : 0);
                const qsizetype indent = column(headerEnd + matchAt(firstLine, m_text, headerEnd).size());
                return lead + (lines.count('\n') == 1 ? source.opener : '|') + (endsLine || isTrimmed ? "" : "-") +
                       headerNote + QString(lines).replace(lineStart, newLine(indent)) + note;
            }
            note.prepend(headerNote);
        }
        if (source.begin == source.end && !source.key().isEmpty() && m_text[source.slot - 1] != ':') {
            lead += ':';
        }
        const QString text = newValue(value, inFlow, column(source.entry), source, note);
        // Only before quotes or brackets may a colon do without its space.
        const bool keepsSpacing = source.begin != source.end && text != note && text.startsWith(' ') &&
                                  (!lead.endsWith(':') || text[1] == source.opener);
        return keepsSpacing ? lead + text.mid(1) : lead.trimmed() + text;
    }

    QString entry(const EntryChange& change, bool inFlow)
    {
        const YamlPart& source = *change.source;
        const qsizetype end = endOfEntry(source, inFlow);
        if (change.before == change.after) {
            return span(source.entry, source.begin) + kept(source) + span(source.end, end);
        }
        const bool isMap = source.kind == PartKind::Map;
        const bool staysCollection = isMap ? change.after.kind != PartKind::Text : source.kind == PartKind::List;
        if (staysCollection && source.alias.isEmpty() && (source.isFlow() || !inFlow)) {
            const std::vector<EntryChange> changes =
                isMap ? matchKeys(source, change.before, change.after)
                      : matchItems(source, itemsOfPart(change.before), itemsOfPart(change.after));
            return collection(source, changes, end);
        }
        return replaced(change, inFlow);
    }

    /// The gap of an entry that has gone passes its comments and its line break on to the next.
    static QString joinGaps(const QString& gone, const QString& gap)
    {
        const qsizetype lastBreak = gone.lastIndexOf('\n');
        if (lastBreak < 0) {
            return gap;
        }
        return gap.contains('\n') ? gone.left(lastBreak) + gap : gone;
    }

    /// One for each entry of `whole` from `at` on, and a last one for its closing bracket.
    std::vector<EntrySurroundings> gapsOf(const YamlPart& whole, qsizetype at) const
    {
        static const QRegularExpression comma(R"(\A((?:\s|#[^\n]*+)*?) *,)");
        static const QRegularExpression note(R"([ \t]*#[^\n]*)");
        static const QRegularExpression nearComma(" *,");
        std::vector<EntrySurroundings> texts;
        const auto addGap = [&](qsizetype end) {
            const QString gap = span(at, end).replace(comma, "\\1");
            const QString found = texts.empty() ? QString() : matchAt(note, gap, 0);
            if (!texts.empty()) {
                texts.back().comma.prepend(matchAt(nearComma, m_text, at).remove(','));
                texts.back().note = found;
            }
            texts.push_back({gap.mid(found.size())});
        };
        for (const YamlPart& part : whole.parts) {
            addGap(part.entry);
            at = endOfEntry(part, whole.isFlow());
        }
        addGap(whole.isFlow() ? whole.end - 1 : at);
        return texts;
    }

    /// The text from the key of `whole` up to `end`.
    QString collection(const YamlPart& whole, const std::vector<EntryChange>& changes, qsizetype end)
    {
        static const QRegularExpression lastComma(R"(\s*,)");
        const bool flow = whole.isFlow();
        const qsizetype indent = column(whole.parts.empty() ? whole.begin : whole.parts.back().entry);
        // Comments above the first entry go with it, except at the top of the file and after a bracket.
        const qsizetype keyLineEnd = whole.path.isEmpty() ? whole.begin : endOfLine(m_text, whole.slot);
        const qsizetype start = flow ? endOfOpener(whole) : std::min(keyLineEnd, whole.parts.front().entry);
        std::vector<EntrySurroundings> old = gapsOf(whole, start);
        const QString firstGap = old.front().gap;
        const bool isLineEach = !flow || std::all_of(old.begin(), old.end() - 1, [](const EntrySurroundings& text) {
            return text.gap.contains('\n');
        });
        const QString usualGap = isLineEach && !whole.parts.empty() ? newLine(indent) : " ";
        if (!whole.parts.empty() && !firstGap.contains('\n')) {
            old.front().gap = usualGap;
        }
        for (qsizetype index = 0; index < whole.parts.size(); ++index) {
            if (std::ranges::count(changes, &whole.parts[index], &EntryChange::source) == 0) {
                QString& next = old[index + 1].gap;
                const bool isLast = index + 1 == whole.parts.size();
                const bool sharesLine = !old[index].gap.contains('\n');
                if (sharesLine) {
                    next.prepend(old[index].note);
                } else if (!flow && isLast) {
                    next = old[index].gap.left(old[index].gap.lastIndexOf('\n'));
                } else if (!isLast || old[index].gap.contains('#')) {
                    next = joinGaps(old[index].gap, next);
                }
            }
        }

        const bool endsInComma =
            flow && !whole.parts.empty() && !matchAt(lastComma, m_text, whole.parts.back().end).isEmpty();
        QString text = span(whole.entry, start);
        bool inComment = flow && start > whole.begin + 1;
        const auto addGap = [&](const QString& gap) {
            text += inComment && !gap.startsWith('\n') ? newLine(indent) + (gap.contains('#') ? gap : "") : gap;
        };
        for (const EntryChange& change : changes) {
            const EntrySurroundings next =
                change.source ? old[change.source - whole.parts.data()] : EntrySurroundings{usualGap};
            const QString body = change.source ? entry(change, flow)
                                               : newEntry(whole.kind, change.after, flow, indent,
                                                          whole.parts.empty() ? YamlPart() : whole.parts.back());
            const bool followsOpener = &change == &changes.front() && !firstGap.contains('\n');
            addGap(followsOpener && !next.gap.contains('#') ? firstGap : next.gap);
            text += body + (flow && (&change != &changes.back() || endsInComma) ? next.comma : "") + next.note;
            inComment = !next.note.isEmpty();
        }
        addGap(old.back().gap);
        return text + span(flow ? whole.end - 1 : endOfEntry(whole.parts.back(), false), end);
    }

    qsizetype endOfOpener(const YamlPart& whole) const
    {
        static const QRegularExpression opener(R"(.(?:[ \t]*#[^\n]*)?)");
        return whole.begin + matchAt(opener, m_text, whole.begin).size();
    }

    QString m_text;
    YamlPart m_root;
    qsizetype m_step = 0;
    QSet<QString> m_anchors; ///< Those written so far with their values unchanged.
};

} // namespace

QString editRecipeText(const QString& text, const Recipe& edited, const Catalog& catalog)
{
    if (text.startsWith(QChar::ByteOrderMark)) {
        return text.front() + editRecipeText(text.mid(1), edited, catalog);
    }
    if (text.contains("\r\n")) {
        return editRecipeText(QString(text).remove('\r'), edited, catalog).replace('\n', "\r\n");
    }
    const auto read = [&catalog](const QString& candidate) -> std::optional<Recipe> {
        try {
            return readRecipe(candidate, {}, catalog);
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    const QString plain = writeRecipe(edited);
    const std::optional<Recipe> original = read(text);
    if (!original || !text.isValidUtf16()) {
        return plain;
    }
    const QString result = RecipeRewriter(text).rewrite(canonicalParts(*original), canonicalParts(edited));
    if (read(result) == read(plain)) {
        return result;
    }
    // A block of text at the very end gains a line end when something is put after it.
    return text.endsWith('\n') ? plain : editRecipeText(text + '\n', edited, catalog);
}

} // namespace rockyard
// NOLINTEND(misc-no-recursion)
