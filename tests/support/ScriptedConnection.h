#pragma once

#include "core/model/Host.h"
#include "core/remote/Connection.h"

#include <QRegularExpression>

namespace rockyard {

/// A host that gives set answers, for the failures that the lab can't stage or stages slowly.
class ScriptedConnection : public Connection {
public:
    ScriptedConnection() : Connection(localHostName) {}

    /// For each command whose script and arguments hold all of `parts`. The latest rule that fits counts.
    void answer(const QStringList& parts, const CommandResult& result)
    {
        m_rules.emplace(m_rules.begin(), parts, result);
    }
    bool isAlive() const override { return true; }

protected:
    std::shared_ptr<Exchange> start(const Command& command) override
    {
        const QString text = command.script + ' ' + command.arguments.join(' ') + ' ';
        const auto rule = std::ranges::find_if(m_rules, [&text](const auto& each) {
            return std::ranges::all_of(each.first, [&text](const QString& part) { return text.contains(part); });
        });
        if (rule == m_rules.end()) {
            throw std::logic_error("No answer is scripted for: " + command.arguments.join(' ').toStdString());
        }
        auto exchange = std::make_shared<Exchange>(command, std::make_shared<Waker>());
        const QByteArray marker = QRegularExpression("rockyard[0-9a-f]{32}")
                                      .match(exchange->loginShellLine() + exchange->peekInput(4000))
                                      .captured()
                                      .toUtf8();
        exchange->deliver(StandardOutput, " 1" + marker + rule->second.out);
        exchange->deliver(StandardError, marker + rule->second.err);
        exchange->finish(rule->second.status);
        return exchange;
    }
    Link startTunnel(const QString& /*host*/, int /*port*/) override { throw lostConnection(hostName()); }

private:
    std::vector<std::pair<QStringList, CommandResult>> m_rules;
};

} // namespace rockyard
