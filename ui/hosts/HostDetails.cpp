#include "ui/hosts/HostDetails.h"

#include <QCheckBox>

namespace rockyard {
namespace {

constexpr int gpuCardsPerRow = 3;

QWidget* makeGpuCard(const Gpu& gpu)
{
    QFrame* card = makeCard();
    card->setObjectName("gpuCard");
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(14, 12, 14, 12);
    layout->addLayout(makeRow({new IconView(20, themedIcon("gpu", Tone::Info)), makeLabel(gpu.name, TextStyle::Strong),
                               nullptr, makeLabel(HostDetails::tr("GPU %1").arg(gpu.index), TextStyle::Muted)}));
    layout->addWidget(
        makeParagraph(HostDetails::tr("%1  ·  %2  ·  %3 CUs")
                          .arg(gpu.target, formatBytes(gpu.memoryBytes), QString::number(gpu.computeUnits))));
    layout->addWidget(makeParagraph(QString("%1  ·  %2").arg(gpu.pci, gpu.device), TextStyle::Muted));
    return card;
}

} // namespace

HostDetails::HostDetails(Services& services, HostBoard& board) : m_services(services), m_board(board)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_state);
    layout->addWidget(m_notice);
    layout->addLayout(m_cards);
    layout->addStretch();
    m_notice->allowDismissing();
    for (int column = 0; column < gpuCardsPerRow; ++column) {
        m_cards->setColumnStretch(column, 1);
    }
}

void HostDetails::showHost(const HostBoard::Entry& entry)
{
    if (std::exchange(m_hostName, entry.host.name) != entry.host.name) {
        m_notice->hide();
        m_shownState.clear();
        m_userIsAnswering = false;
    }
    // News of other hosts must not wipe a passphrase that is being typed.
    const QString state = entry.probing ? "probing" : "probed";
    if (std::exchange(m_shownState, state) != state) {
        showState(entry);
        showGpus(entry.result.facts ? entry.result.facts->gpus : std::vector<Gpu>());
    }
}

void HostDetails::showState(const HostBoard::Entry& entry)
{
    const ProbeResult& result = entry.result;
    if (entry.probing && !result.facts) {
        m_state->showMessage(Tone::Busy, tr("Looking at %1…").arg(m_hostName));
    } else if (result.unknownKey) {
        askToTrust(*result.unknownKey);
    } else if (result.lockedKey) {
        askForPassphrase(*result.lockedKey);
    } else if (const auto& problem = result.facts ? result.facts->engineProblem : result.error) {
        m_state->showError(*problem);
    } else if (result.facts && result.facts->gpus.empty()) {
        m_state->showMessage(
            Tone::Info, entry.host.isLocal() ? tr("This computer has no AMD GPU.") : tr("This host has no AMD GPU."),
            tr("Images still build and launch here. Their containers can compile GPU code, but not run it."));
    } else {
        m_state->hide();
    }
}

void HostDetails::askToTrust(const UnknownHostKey& question)
{
    m_state->showMessage(Tone::Warning, tr("This is the first connection to %1. Is this its key?").arg(m_hostName),
                         tr("Compare the fingerprint with one from the host's administrator. Trusting it adds it to "
                            "your known_hosts file."),
                         question.key().type + "  " + question.key().fingerprint());
    QPushButton* trust = makePrimaryButton("trustKey", tr("Trust and connect"));
    connect(trust, &QPushButton::clicked, this, [this, question] {
        try {
            question.trust();
            m_userIsAnswering = true;
            m_board.probe({m_hostName});
        } catch (const Error& error) {
            m_notice->showError(error);
        }
    });
    m_state->addControls({trust});
}

void HostDetails::askForPassphrase(const LockedKey& question)
{
    m_state->showMessage(Tone::Warning, question.summary());
    QLineEdit* passphrase = makeLineEdit("passphrase", tr("Passphrase"));
    passphrase->setEchoMode(QLineEdit::Password);
    auto* remember = new QCheckBox(tr("Keep it in my keychain"));
    remember->setChecked(true);
    QPushButton* unlock = makePrimaryButton("unlockKey", tr("Unlock"));
    m_state->addControls({passphrase, unlock, remember});
    // It must not take the keys from someone who is walking through the table or typing elsewhere.
    if (std::exchange(m_userIsAnswering, false) || qobject_cast<QPushButton*>(window()->focusWidget())) {
        passphrase->setFocus();
    }

    connect(passphrase, &QLineEdit::returnPressed, unlock, &QPushButton::click);
    connect(unlock, &QPushButton::clicked, this, [this, passphrase, remember, keyFile = question.keyFile()] {
        const Keep wish = remember->isChecked() ? Keep::InKeychain : Keep::InMemory;
        m_notice->showMessage(Tone::Busy, {},
                              wish == Keep::InKeychain ? tr("Unlocking. Your keychain may ask for its own password.")
                                                       : tr("Unlocking."));
        startTask(
            this,
            [&secrets = m_services.secrets, keyFile, typed = passphrase->text(), wish](const TaskContext& task) {
                return unlockKey(keyFile, typed, wish, secrets, task.stop());
            },
            [this, wish](Keep kept) {
                m_notice->hide();
                if (kept != wish) {
                    m_notice->showMessage(Tone::Info,
                                          tr("No keychain answered, so the passphrase is kept only until you quit."));
                }
                m_board.probeAll();
            },
            [this](const Error& error) { m_notice->showError(error); });
        passphrase->selectAll();
    });
}

void HostDetails::showGpus(const std::vector<Gpu>& gpus)
{
    clearLayout(m_cards);
    for (const Gpu& gpu : gpus) {
        m_cards->addWidget(makeGpuCard(gpu), gpu.index / gpuCardsPerRow, gpu.index % gpuCardsPerRow);
    }
}

} // namespace rockyard
