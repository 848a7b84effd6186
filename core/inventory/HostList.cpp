#include "core/inventory/HostList.h"

#include "core/inventory/Inventory.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

QStringList rangeValues(const QString& first, const QString& last, int step)
{
    const bool letters = first.size() == 1 && last.size() == 1 && first[0].isLetter() && last[0].isLetter();
    bool firstIsNumber = false;
    bool lastIsNumber = false;
    const qint64 from = letters ? first[0].unicode() : first.toUInt(&firstIsNumber);
    const qint64 to = letters ? last[0].unicode() : last.toUInt(&lastIsNumber);
    if (!(letters || (firstIsNumber && lastIsNumber)) || from > to || step < 1) {
        throw Error(tr("'%1' to '%2' is not a range.").arg(first, last), tr("Write it as in gpu[01:16] or gpu-[a:d]."));
    }
    if ((to - from) / step >= mostHosts) {
        throw tooManyHosts();
    }
    QStringList values;
    for (qint64 value = from; value <= to; value += step) {
        values << (letters ? QString(QChar(static_cast<int>(value)))
                           : QString::number(value).rightJustified(first.size(), '0'));
    }
    return values;
}

QStringList valuesInBrackets(const QString& inside)
{
    if (const QStringList parts = inside.split(':'); parts.size() > 1) {
        return rangeValues(parts[0].isEmpty() ? "0" : parts[0], parts[1], parts.value(2, "1").toInt());
    }
    QStringList values;
    for (const QString& part : inside.split(',')) {
        values << rangeValues(part.section('-', 0, 0), part.section('-', -1), 1);
        if (values.size() > mostHosts) {
            throw tooManyHosts();
        }
    }
    return values;
}

void applySshOption(const QString& name, const QString& value, Host& host)
{
    if (name == "p" || name == "port") {
        host.port = parsePort(value);
    } else if (name == "l" || name == "user") {
        host.user = value;
    } else if (name == "i" || name == "identityfile") {
        host.keyFile = value;
    } else if (name == "J" || name == "proxyjump") {
        host.jump = value;
    } else if (name == "proxycommand") {
        // The old way to write a jump host is still the usual one in inventories.
        static const QRegularExpression jump(R"(^ssh(?: -q)?(?: -W %h:%p)?(?: -q)? ([\w.@-]+)(?: -W %h:%p)?$)");
        const QRegularExpressionMatch match = jump.match(value.simplified());
        if (!match.hasMatch()) {
            throw Error(tr("The host is reached through a ProxyCommand."),
                        tr("Put that in your ssh configuration, and import the alias."));
        }
        host.jump = match.captured(1);
    }
}

/// Takes the settings of an MPI or DeepSpeed host file out of a line's words.
QStringList takeMpiSettings(QStringList words, ListedHost& listed)
{
    static const QRegularExpression setting(
        R"(^(slots?|max[-_]slots?|cpus?|count|max[-_]count|ifhn|binding|user(?:_?name)?|port)=(.*))");
    for (qsizetype index = words.size() - 1; index > 0; --index) {
        if (const QRegularExpressionMatch parts = setting.match(words[index]); parts.hasMatch()) {
            words.remove(index);
            applySshOption(parts.captured(1).startsWith("user") ? "user" : parts.captured(1), parts.captured(2),
                           listed.host);
        }
    }
    return words;
}

/// The N of ADDRESS:N or of `ADDRESS N`, or else 0.
int numberAfterAddress(const QStringList& words)
{
    static const QRegularExpression form(R"(^(?:[^:]|\[[^\]]*\])+:(\d+)$)");
    const int apart = words.size() == 2 && words.front() != "ssh" ? words[1].toInt() : 0;
    return apart != 0 ? apart : form.match(words.value(0)).captured(1).toInt();
}

// MPICH writes a host's count of processes as ssh's users write its port.
bool countsProcesses(const QStringList& rows)
{
    return std::ranges::all_of(rows, [](const QString& row) {
        const int number = numberAfterAddress(splitWords(row));
        return number >= 0 && number < 1024 && number != 22 && number != 443;
    });
}

void readPlainLine(QStringList words, QString pattern, bool numbersAreCounts, ListedHost& listed)
{
    static const QRegularExpression numeric(R"(^\d+(\.\d+){3}$|^[\da-f]*:[\da-f]*:)");
    Host& host = listed.host;
    words = words.front() == "ssh" ? words : takeMpiSettings(words, listed);
    if (const int count = numberAfterAddress(words); numbersAreCounts && count > 0) {
        listed.remark = tr("%1 is a number of processes here, not a port. Write a port as ssh -p %1.").arg(count);
        if (words.size() == 2 && words[1].toInt() != 0) {
            words.removeLast();
        } else {
            pattern.truncate(pattern.lastIndexOf(':'));
            words.front() = pattern;
        }
    }
    if (words.front() == "ssh" && words.size() > 1) {
        words = takeSshOptions(words.mid(1), host).mid(0, 1);
    } else if (words.size() == 2 && words[1].toInt() != 0) {
        host.port = parsePort(words.takeLast());
    } else if (words.size() > 1 && words.front().contains(numeric) && !words.front().contains(',')) {
        const auto isAddress = [](const QString& word) { return word.contains(numeric); };
        host.name = isAddress(words[1]) ? words.value(2) : words[1];
        if (const auto other = std::find_if(words.begin() + 1, words.end(), isAddress); other != words.end()) {
            listed.remark = tr("%1 looks like an address too, and is left out.").arg(other->left(80));
        }
    } else if (words.size() > 1 || pattern.contains(QRegularExpression("[,;|]"))) {
        throw Error(tr("'%1' is not one host.").arg(words.join(' ').left(80)),
                    tr("Put one [USER@]ADDRESS[:PORT] on each line. A table needs a first row that names its columns, "
                       "such as name, address and user."));
    }
    const Host destination = parseDestination(words.size() == 1 && pattern != "ssh" ? pattern : words.value(0));
    host.address = destination.address;
    host.user = destination.user.isEmpty() ? host.user : destination.user;
    host.port = destination.port == 0 ? host.port : destination.port;
}

} // namespace

Error tooManyHosts()
{
    return {tr("The file names more than the limit of %1 hosts.").arg(mostHosts), tr("Import a part of it.")};
}

void HostList::add(int line, const std::function<void(ListedHost&)>& read)
{
    static const QRegularExpression unfit(R"([^\w.-]+)", QRegularExpression::UseUnicodePropertiesOption);
    if (std::ssize(m_hosts) >= mostHosts) {
        throw tooManyHosts();
    }
    ListedHost& listed = m_hosts.emplace_back(ListedHost{.line = line});
    try {
        read(listed);
        Host& host = listed.host;
        listed.nameIsMadeUp = host.name.isEmpty();
        host.name =
            listed.nameIsMadeUp ? nameForAddress(host.address) : host.name.split(unfit, Qt::SkipEmptyParts).join('-');
        host = checkedHost(host);
    } catch (const Error& problem) {
        listed.problem = problem;
    }
}

void HostList::addProblem(int line, const Error& problem)
{
    add(line, [&problem](ListedHost&) { throw problem; });
}

QStringList expandRanges(const QString& pattern)
{
    static const QRegularExpression range(R"(\[([[:alnum:]]*:[[:alnum:]]+(?::\d+)?|\d[\d,-]*)\])");
    QStringList names{QString()};
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : range.globalMatch(pattern)) {
        const QStringList values = valuesInBrackets(match.captured(1));
        if (names.size() * values.size() > mostHosts || pattern.size() > 1000) {
            throw tooManyHosts();
        }
        for (const QString& start : std::exchange(names, {})) {
            for (const QString& value : values) {
                names << start + pattern.mid(done, match.capturedStart() - done) + value;
            }
        }
        done = match.capturedEnd();
    }
    for (QString& name : names) {
        name += pattern.mid(done);
    }
    return names;
}

QStringList splitWords(const QString& line)
{
    QStringList words;
    bool inWord = false;
    QChar quote;
    for (qsizetype index = 0; index < line.size(); ++index) {
        const QChar character = line[index];
        if (quote.isNull() && (character.isSpace() || character.category() == QChar::Other_Format)) {
            inWord = false;
            continue;
        }
        if (!inWord && character == '#') {
            break;
        }
        if (!std::exchange(inWord, true)) {
            words << QString();
        }
        if (character == '\\' && QString(R"( "'\)").contains(line.mid(index + 1, 1)) && index + 1 < line.size()) {
            words.last() += line[++index];
        } else if (quote.isNull() ? character == '"' || character == '\'' : character == quote) {
            quote = quote.isNull() ? character : QChar();
        } else {
            words.last() += character;
        }
    }
    return words;
}

QStringList takeSshOptions(const QStringList& words, Host& host)
{
    static const QRegularExpression setting(R"re(^(\w+)\s*[=\s]\s*"?(.*?)"?$)re");
    static const QRegularExpression takesValue("[BbcDEeFIiJLlmOopQRSWw]");
    QStringList others;
    for (qsizetype index = 0; index < words.size() && others.size() < 2; ++index) {
        const QString& word = words[index];
        if (!word.startsWith('-')) {
            others << word;
        } else if (const qsizetype letter = word.indexOf(takesValue); letter > 0) {
            const QString value = word.size() > letter + 1 ? word.mid(letter + 1) : words.value(++index);
            const QRegularExpressionMatch parts = setting.match(value);
            const bool isSetting = word[letter] == 'o';
            applySshOption(isSetting ? parts.captured(1).toLower() : word.mid(letter, 1),
                           isSetting ? parts.captured(2) : value, host);
        }
    }
    return others;
}

HostList readPlainList(const QString& text)
{
    static const QRegularExpression title(R"(^\w[\w-]*( [\w()-]+)+:?$|^\w+:$)",
                                          QRegularExpression::UseUnicodePropertiesOption);
    HostList list;
    int line = 0;
    bool isFirst = true;
    const QStringList rows = text.split('\n');
    const bool numbersAreCounts = countsProcesses(rows);
    for (const QString& row : rows) {
        ++line;
        static const QRegularExpression spacedSetting(R"((?<=slots)\s*=\s*)");
        const QStringList words = splitWords(QString(row).replace(spacedSetting, "="));
        if (words.isEmpty()) {
            continue;
        }
        if (std::exchange(isFirst, false) && words.front() != "ssh" && words.value(1).toInt() == 0 &&
            row.simplified().contains(title)) {
            list.addRemark(line, tr("'%1' looks like a title, and is left out.").arg(row.simplified().left(80)));
            continue;
        }
        QStringList patterns;
        try {
            patterns = expandRanges(words.front());
        } catch (const Error& problem) {
            list.addProblem(line, problem);
        }
        for (const QString& pattern : patterns) {
            list.add(line, [&](ListedHost& listed) { readPlainLine(words, pattern, numbersAreCounts, listed); });
        }
    }
    return list;
}

} // namespace rockyard
