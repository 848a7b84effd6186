#include "core/inventory/HostSheet.h"

#include "core/inventory/Inventory.h"

#include <QRegularExpression>

#include <set>

namespace rockyard {
namespace {

/// A column such as "host" is the name beside an address column, and the address beside a name column.
enum class Column {
    Unknown,
    Name,
    Machine,
    DnsName,
    Address,
    Port,
    User,
    Key,
    Engine,
    Tags,
    Jump,
    Sudo,
    Slurm,
    Note,
    Reserved,
    BuildsAtOnce,
    KeepDays,
    JobFolder,
    Network,
    SlurmDefaults
};

Column columnNamed(const QString& heading)
{
    static const QRegularExpression noise(R"(\(.*\)|[^a-z0-9])");
    static const std::map<QString, Column> columns = [] {
        const std::map<Column, QString> spellings{
            {Column::Name, "name alias label nickname displayname inventoryhostname"},
            {Column::Machine, "host hosts server servername node nodename machine machinename"},
            {Column::DnsName, "hostname hostnames fqdn dns dnsname"},
            {Column::Address, "address addr ip ipaddress ipaddr ipv4 ipv4address ipv6 hostip hostaddress hostnameip "
                              "publicip sshhost sshaddress ansiblehost destination"},
            {Column::Port, "port sshport portnumber ansibleport"},
            {Column::User, "user username login account sshuser sshusername remoteuser ansibleuser"},
            {Column::Key,
             "key keyfile keypath sshkey sshkeyfile sshkeypath identity identityfile privatekey privatekeyfile"},
            {Column::Engine, "engine containerengine"},
            {Column::Tags, "tag tags group groups labels"},
            {Column::Jump, "jump jumphost proxyjump bastion"},
            {Column::Sudo, "sudo"},
            {Column::Slurm, "slurmlogin slurmloginnode"},
            {Column::Note, "note notes comment comments description"},
            {Column::Reserved, "reserveduntil reservation reservationend reservationends expires"},
            {Column::BuildsAtOnce, "buildsatonce"},
            {Column::KeepDays, "keepdays"},
            {Column::JobFolder, "jobfolder"},
            {Column::Network, "buildnetwork"},
            {Column::SlurmDefaults, "slurmdefaults"}};
        std::map<QString, Column> table;
        for (const auto& [column, words] : spellings) {
            for (const QString& word : words.split(' ')) {
                table[word] = column;
            }
        }
        return table;
    }();
    static const QRegularExpression management(R"(\b(bmc|ipmi|ilo|i?drac|oob)\b)");
    const auto column = columns.find(heading.toLower().remove(noise));
    return column == columns.end() || heading.toLower().contains(management) ? Column::Unknown : column->second;
}

std::vector<Column> columnsOf(const QStringList& headings)
{
    std::vector<Column> columns;
    std::ranges::transform(headings, std::back_inserter(columns), columnNamed);
    // These two words often mean something else, so they yield to a clearer heading.
    const auto others = [&columns](Column first, Column last) {
        return std::ranges::count_if(columns, [=](Column column) { return column >= first && column <= last; }) > 1;
    };
    for (qsizetype index = 0; index < headings.size(); ++index) {
        const QString word = headings[index].trimmed().toLower();
        if ((word == "account" && others(Column::User, Column::User)) ||
            (word == "label" && others(Column::Name, Column::DnsName))) {
            columns[index] = Column::Unknown;
        }
    }
    return columns;
}

struct Record {
    QStringList cells;
    bool quoteIsOpen = false;
};

/// Reads from `position` to the end of the record, and moves `position` past it.
Record readRecord(const QString& text, qsizetype& position, QChar separator)
{
    const qsizetype start = position;
    Record record{{QString()}};
    for (; position < text.size() && (record.quoteIsOpen || text[position] != '\n'); ++position) {
        const QChar character = text[position];
        QString& cell = record.cells.last();
        if (character == '"' && record.quoteIsOpen && QStringView(text).mid(position + 1, 1) == u"\"") {
            cell += text[++position];
        } else if (character == '"' && (record.quoteIsOpen || cell.trimmed().isEmpty())) {
            // What closes a quote lines later, in the middle of a cell, is the opening quote of another row.
            const QString next = text.mid(position + 1, 1).trimmed();
            if (record.quoteIsOpen && cell.contains('\n') && !next.isEmpty() && next != separator) {
                break;
            }
            record.quoteIsOpen = !record.quoteIsOpen;
        } else if (character == separator && !record.quoteIsOpen) {
            record.cells << QString();
        } else if (!QStringView(u"\u200b\u200e\u200f\ufeff").contains(character)) {
            cell += character;
        }
    }
    // A stray quote must cost its own row, not all that follow.
    if (const qsizetype lineEnd = text.indexOf('\n', start); record.quoteIsOpen && lineEnd >= 0) {
        position = lineEnd;
    }
    ++position;
    return record;
}

const QRegularExpression& formulaStart()
{
    static const QRegularExpression start(R"(\A'*[=+@\t\r-])");
    return start;
}

/// A heading of one word could be the name of a host, so it counts only above all hosts.
int countKnownColumns(const QString& line, QChar separator, bool isAboveAllHosts)
{
    static const QRegularExpression loneHeading(
        R"re(^"?(hosts?|host ?names?|name|fqdn|address|ip|ip[ _]address)"?[,;\t]*$)re",
        QRegularExpression::CaseInsensitiveOption);
    qsizetype position = 0;
    QStringList cells = readRecord(line, position, separator).cells;
    cells.removeIf([](const QString& cell) { return cell.trimmed().isEmpty(); });
    std::vector<Column> known;
    std::ranges::transform(cells, std::back_inserter(known), columnNamed);
    std::erase(known, Column::Unknown);
    const bool namesHost = std::ranges::any_of(known, [](Column column) { return column <= Column::Address; });
    const bool isComment = line.startsWith('#') && cells.value(0).trimmed() != "#" && std::ssize(known) < cells.size();
    return namesHost && !isComment && (cells.size() > 1 || (isAboveAllHosts && line.trimmed().contains(loneHeading)))
               ? static_cast<int>(known.size())
               : 0;
}

bool readSwitch(const QString& cell, const QString& column)
{
    if (QStringList{"yes", "y", "true", "1", "x", "on"}.contains(cell.toLower())) {
        return true;
    }
    if (!QStringList{"", "no", "n", "false", "0", "off"}.contains(cell.toLower())) {
        throw Error(tr("'%1' is neither yes nor no.").arg(cell), tr("Write yes or no in the %1 column.").arg(column));
    }
    return false;
}

int countInCell(const QString& cell, const QString& column, int usual)
{
    bool isNumber = false;
    const int count = cell.toInt(&isNumber);
    if (!cell.isEmpty() && (!isNumber || count < 0)) {
        throw Error(tr("'%1' is not a whole number.").arg(cell),
                    tr("Write one in the %1 column, or nothing.").arg(column));
    }
    return isNumber ? count : usual;
}

void readBuildSettings(Host& host, const std::function<QString(Column)>& cell)
{
    host.buildsAtOnce = countInCell(cell(Column::BuildsAtOnce), "builds at once", host.buildsAtOnce);
    host.keepDays = countInCell(cell(Column::KeepDays), "keep days", host.keepDays);
    host.jobFolder = cell(Column::JobFolder);
    const QString network = cell(Column::Network).toLower();
    if (!QStringList{"", "host", "engine"}.contains(network)) {
        throw Error(tr("'%1' is not a network for builds.").arg(network), tr("Write host or engine."));
    }
    host.hostNetwork = network != "engine";
    const std::optional<SlurmRequest> defaults = SlurmRequest::fromText(cell(Column::SlurmDefaults));
    if (!defaults) {
        throw Error(tr("The Slurm defaults can't be read."), tr(R"(Write them as {"partition": "gpu", "cpus": 8}.)"));
    }
    host.slurmDefaults = *defaults;
}

Host hostOfRow(const std::vector<Column>& columns, const QStringList& cells)
{
    static const QRegularExpression nothing(R"(^(-|n/a|null|none)$)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression wholeNumber(R"([.,]0+$)");
    std::map<Column, QStringList> values;
    for (qsizetype index = 0; index < cells.size(); ++index) {
        QString cell = cells[index].trimmed();
        const bool isFreeText =
            index < std::ssize(columns) && (columns[index] == Column::Tags || columns[index] == Column::Note);
        if (cell.isEmpty() || (!isFreeText && cell.contains(nothing))) {
            continue;
        }
        if (index >= std::ssize(columns)) {
            throw Error(tr("The row has more cells than there are columns."),
                        tr("Put quotes around a cell that holds the separator."));
        }
        values[columns[index]] << (cell.startsWith('\'') && cell.contains(formulaStart()) ? cell.mid(1) : cell);
    }
    const auto first = [&values](Column column) { return values[column].value(0); };
    const bool nameIsAddress =
        std::ranges::none_of(columns, [](Column column) { return column > Column::Name && column <= Column::Address; });
    QStringList addresses = values[Column::Address].mid(0, 1) + values[Column::DnsName] + values[Column::Machine];
    if (addresses.isEmpty()) {
        addresses << (nameIsAddress ? first(Column::Name) : QString());
    }
    Host host = parseDestination(addresses.takeFirst());
    host.name = values[Column::Name].isEmpty() ? addresses.value(addresses.size() - 1) : first(Column::Name);
    if (!first(Column::Port).isEmpty()) {
        host.port = parsePort(first(Column::Port).remove(wholeNumber));
    }
    host.user = values[Column::User].value(0, host.user);
    host.keyFile = first(Column::Key);
    host.engine = first(Column::Engine).toLower();
    host.tags = values[Column::Tags];
    host.jump = first(Column::Jump);
    host.sudo = readSwitch(first(Column::Sudo), "sudo");
    host.slurm = readSwitch(first(Column::Slurm), "Slurm login");
    host.note = values[Column::Note].join('\n');
    host.reservedUntil = parseReservationEnd(first(Column::Reserved));
    readBuildSettings(host, first);
    return host;
}

/// Notes in `found` the columns that the row leaves out although they hold an address.
void noteUnusedAddresses(const std::vector<Column>& columns, const QStringList& cells, std::set<qsizetype>& found)
{
    static const QRegularExpression address(
        R"(^(\d{1,3}(\.\d{1,3}){3}|[\da-f:]*::[\da-f:]+|[a-z][\w-]*(\.[\w-]+)+\.[a-z]{2,})(:\d+)?$)",
        QRegularExpression::CaseInsensitiveOption);
    bool hasAddress = false;
    for (qsizetype index = 0; index < std::min<qsizetype>(cells.size(), std::ssize(columns)); ++index) {
        const QString cell = cells[index].trimmed();
        const bool isSecond = columns[index] == Column::Address && !cell.isEmpty() && std::exchange(hasAddress, true);
        if ((columns[index] == Column::Unknown || isSecond) && cell.contains(address)) {
            found.insert(index);
        }
    }
}

QString csvCell(QString text)
{
    static const QRegularExpression special("[\",;\t\r\n]");
    if (text.contains(formulaStart())) {
        text.prepend('\'');
    }
    return text.contains(special) ? '"' + text.replace('"', R"("")") + '"' : text;
}

} // namespace

HostSheet::HostSheet(const QString& text) : m_text(text)
{
    constexpr int mostLinesAbove = 30;
    static const QRegularExpression loneHost(R"(^\s*[\w@.:-]+\s*(#.*)?$)");
    qsizetype start = 0;
    bool isAboveAllHosts = true;
    for (int number = 0; number < mostLinesAbove && start < text.size(); ++number) {
        const QString line = text.mid(start, 5000).section('\n', 0, 0);
        for (const QChar separator : QString(",;\t|")) {
            if (const int known = countKnownColumns(line, separator, isAboveAllHosts); known > m_knownColumns) {
                m_knownColumns = known;
                m_separator = separator;
                m_headerStart = start;
            }
        }
        isAboveAllHosts = isAboveAllHosts && !line.contains(loneHost);
        start += line.size() + 1;
    }
}

HostList HostSheet::read() const
{
    qsizetype position = m_headerStart;
    const QStringList headings = readRecord(m_text, position, m_separator).cells;
    const std::vector<Column> columns = columnsOf(headings);
    HostList list;
    std::set<qsizetype> unusedAddresses;
    qsizetype counted = 0;
    for (int line = 1; position < m_text.size();) {
        line += static_cast<int>(QStringView(m_text).mid(counted, position - counted).count('\n'));
        counted = position;
        const Record record = readRecord(m_text, position, m_separator);
        const QString all = record.cells.join(QString()).trimmed();
        const bool isRule =
            std::ranges::all_of(all, [](QChar character) { return QString("-: `").contains(character); });
        if (record.quoteIsOpen) {
            list.addProblem(line, Error(tr("A quote is not closed."), tr("Add the closing quote.")));
        } else if (all.startsWith('#') && record.cells.size() == headings.size() && headings.size() > 1) {
            list.addRemark(line, tr("The row starts with #, so it is taken for a comment."));
        } else if (!isRule && !all.startsWith('#') && record.cells != headings) {
            list.add(line, [&](ListedHost& listed) { listed.host = hostOfRow(columns, record.cells); });
            noteUnusedAddresses(columns, record.cells, unusedAddresses);
        }
    }
    for (const qsizetype index : unusedAddresses) {
        list.addRemark(static_cast<int>(m_text.left(m_headerStart).count('\n')) + 1,
                       tr("The column '%1' looks like addresses, and is left out. To connect by it, make it the first "
                          "column named address.")
                           .arg(headings[index].simplified().left(80)));
    }
    return list;
}

QByteArray writeHostSheet(const std::vector<Host>& hosts)
{
    // Without the byte order mark, Excel takes UTF-8 for its own code page.
    QString text = QChar(QChar::ByteOrderMark) +
                   QString("name,address,port,user,key,jump,engine,sudo,tags,note,reserved until,slurm login,"
                           "builds at once,keep days,job folder,build network,slurm defaults\r\n");
    for (const Host& host : hosts) {
        if (host.isLocal()) {
            continue;
        }
        QStringList cells{host.name,
                          host.address,
                          host.port == 0 ? QString() : QString::number(host.port),
                          host.user,
                          host.keyFile,
                          host.jump,
                          host.engine,
                          host.sudo ? "yes" : "",
                          host.tags.join(", "),
                          host.note,
                          formatReservationEnd(host.reservedUntil),
                          host.slurm ? "yes" : "",
                          QString::number(host.buildsAtOnce),
                          QString::number(host.keepDays),
                          host.jobFolder,
                          host.hostNetwork ? "host" : "engine",
                          host.slurmDefaults == SlurmRequest() ? QString() : host.slurmDefaults.toText()};
        std::ranges::transform(cells, cells.begin(), csvCell);
        text += cells.join(',') + "\r\n";
    }
    return text.toUtf8();
}

} // namespace rockyard
