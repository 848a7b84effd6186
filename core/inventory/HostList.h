#pragma once

#include "core/base/Error.h"
#include "core/model/Host.h"

#include <functional>
#include <optional>
#include <vector>

namespace rockyard {

inline constexpr int mostHosts = 10'000;
Error tooManyHosts();

/// A host as a file gives it, or a row of that file that gives none.
struct ListedHost {
    Host host;
    int line = 0;
    bool nameIsMadeUp = false; ///< The file gave only an address.
    bool suggested = true;     ///< False for what is probably no GPU host, such as a git server.
    QString remark;
    std::optional<Error> problem;
};

/// What a reader of one format collects.
class HostList {
public:
    /// Adds and checks what `read` fills in. An Error from it marks that line as bad, and reading goes on.
    void add(int line, const std::function<void(ListedHost&)>& read);
    void addProblem(int line, const Error& problem);
    /// A line that is passed over, and that the user might have meant as a host.
    void addRemark(int line, const QString& remark)
    {
        m_hosts.push_back({.line = line, .suggested = false, .remark = remark});
    }
    void sortByLine() { std::ranges::stable_sort(m_hosts, {}, &ListedHost::line); }
    const std::vector<ListedHost>& hosts() const { return m_hosts; }

private:
    std::vector<ListedHost> m_hosts;
};

/// Expands Ansible's gpu[01:16], gpu[0:8:2] and gpu-[a:d], and Slurm's gpu[01-04,07].
QStringList expandRanges(const QString& pattern);

/// Splits at spaces outside quotes, drops the quotes, and stops at a comment.
QStringList splitWords(const QString& line);

/// One destination or ssh command on each line, or the lines of a hosts file or of MPI's host file.
HostList readPlainList(const QString& text);

/// Takes the port, user, key and jump hosts out of ssh's options, and returns the other words.
/// Throws for a proxy command, which only an ssh configuration can hold.
QStringList takeSshOptions(const QStringList& words, Host& host);

} // namespace rockyard
