#include "ui/launch/LaunchSheet.h"

#include "core/backends/Scheduler.h"
#include "core/files/SyncedFolders.h"
#include "core/images/Transfers.h"
#include "core/launch/Allocation.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/Launch.h"
#include "core/launch/LaunchExport.h"
#include "core/launch/Mounts.h"
#include "core/launch/Planning.h"
#include "core/launch/Profiles.h"
#include "core/launch/SyncedLaunch.h"
#include "core/launch/Variables.h"
#include "ui/widgets/FileDialogs.h"

#include <QScreen>

namespace rockyard {

LaunchSheet::LaunchSheet(Services& services, LaunchProfile profile, QWidget* parent, Purpose purpose)
    : FormDialog(
          (purpose == Purpose::Run ? tr("Run a job on %1") : tr("Launch a container on %1")).arg(profile.request.host),
          tr("Launch"), parent),
      m_services(services), m_start(std::move(profile)), m_purpose(purpose),
      m_folders(
          new FolderForm(services, m_start.request.host, m_start.request.options.mounts, purpose == Purpose::Run)),
      m_options(new OptionForm(services, m_start.request))
{
    setObjectName("launchSheet");
    showSettings(m_start.request.options.over({}));
    m_images->setEditable(true);
    m_images->setInsertPolicy(QComboBox::NoInsert);
    m_images->setCompleter(nullptr); // It would turn a name to pull into a longer one that the host has.
    m_folders->setSyncedFolder(m_start.request.options.sync.value_or(QString()));
    m_images->setMaxVisibleItems(20);
    m_images->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    form()->addRow(tr("Image"), m_images);
    m_tabs->addTab(new QWidget, tr("GPUs"));
    m_tabs->addTab(makeScrolling(m_folders), tr("Folders"));
    m_tabs->addTab(makeScrolling(m_options), tr("Ports and options"));
    m_tabs->addTab(makeScrolling(m_startForm), tr("Start"));
    auto* body = new QWidget;
    QHBoxLayout* columns = makeRow({m_tabs, m_planView});
    columns->setSpacing(18);
    columns->setStretch(0, 11);
    columns->setStretch(1, 9);
    body->setLayout(columns);
    setBody({body}, body);
    addProfileControls();
    if (purpose == Purpose::Run) {
        m_options->hideName();
        m_startForm->hideCommand();
    }
    if (!lackedValue(m_start.request).isEmpty()) {
        m_tabs->setCurrentIndex(2);
    } else if (m_start.name.isEmpty() && !m_folders->syncedFolder().isEmpty() && purpose == Purpose::Shell) {
        m_tabs->setCurrentIndex(1);
    }
    const QSize wanted(fontMetrics().averageCharWidth() * 188, fontMetrics().height() * 47);
    resize(wanted.boundedTo(screen()->availableSize() * 0.92));

    connect(m_folders, &FolderForm::changed, this, &LaunchSheet::replan);
    connect(m_options, &OptionForm::changed, this, &LaunchSheet::replan);
    connect(m_startForm, &StartForm::changed, this, &LaunchSheet::replan);
    // A typed name is activated when the focus leaves, and reading it again would disable Launch in mid-click.
    connect(m_images, &QComboBox::activated, this, [this] {
        if (!m_isImageRead || m_images->currentText() != m_nameRead) {
            readImage();
        }
    });
    setReady(false);
    m_save->setEnabled(false);
    m_export->setEnabled(false);
    readHost();
}

void LaunchSheet::addProfileControls()
{
    QPushButton* remove = makeDangerButton("deleteProfile", tr("Delete profile…"));
    // Only a name that the user gives says that the variables' values may be saved.
    m_profileName->setText(m_start.name == lastLaunchName(m_start.request.image) ? QString() : m_start.name);
    m_profileName->setMinimumWidth(fontMetrics().averageCharWidth() * 38);
    auto* controls = new QWidget;
    controls->setLayout(makeRow({makeLabel(tr("Profile")), m_profileName, m_save, remove, m_export}));
    addFooter({controls});
    controls->setHidden(m_purpose == Purpose::Run);
    QMenu* exports = attachMenu(m_export, "exportMenu");
    exports->addAction(tr("As an sbatch script…"), this, [this] { exportAs(false); });
    exports->addAction(tr("As a Kubernetes Pod…"), this, [this] { exportAs(true); });
    remove->setHidden(m_start.name.isEmpty());

    connect(m_profileName, &QLineEdit::textChanged, this, &LaunchSheet::replan);
    connect(m_save, &QPushButton::clicked, this, [this] { finish(false); });
    connect(remove, &QPushButton::clicked, this, [this] {
        confirm(this, tr("Delete the profile %1 of %2?").arg(m_start.name, m_start.request.host),
                tr("Its containers stay."), tr("Delete"), [this] {
                    const auto erase = [&database = m_services.database, profile = m_start](const TaskContext&) {
                        database.removeProfile(profile);
                    };
                    finishInTask(erase, [this] { Q_EMIT profilesChanged(); });
                });
    });
}

void LaunchSheet::readHost()
{
    m_planView->showMessage(Tone::Busy, tr("Checking %1…").arg(m_start.request.host));
    startTask(
        this,
        [&services = m_services, name = m_start.request.host](const TaskContext& task) {
            const HostSession host = probeHostNow(services, name, task.stop());
            return std::tuple(host, listImages(host, task.stop()),
                              refreshLiveUse(*host.connection, host.facts, {}, task.stop()));
        },
        [this](const auto& found) {
            m_use = std::get<LiveUse>(found);
            showHost(std::get<0>(found), std::get<1>(found));
        },
        [this](const Error& error) {
            m_planView->showMessage(Tone::Bad, error.summary(), error.advice(), error.detail());
        });
}

QWidget* LaunchSheet::makeGpuChoice()
{
    const LaunchOptions& given = m_start.request.options;
    if (schedulerOf(m_host.facts).allocates()) {
        const int count = given.gpus.toInt() > 0 ? given.gpus.toInt() : freeGpusWanted(given.gpus);
        m_slurm = new SlurmForm(m_host.facts.cluster.value_or(Cluster()), given.slurm,
                                count > 0 || given.gpus == "none" ? count : gpusToAskFor(m_host.facts, "all"));
        connect(m_slurm, &SlurmForm::changed, this, &LaunchSheet::replan);
        m_options->hideName();
        return m_slurm;
    }
    const bool isChosen = !m_start.name.isEmpty() || m_host.facts.gpus.empty() || m_purpose == Purpose::Run;
    const std::vector<Gpu> usual = isChosen ? std::vector<Gpu>() : selectGpus(m_host.facts, given.gpus, m_use);
    const std::vector<Gpu> left = gpusOpenTo(m_host.facts.account, usual, m_use);
    m_gpus = new GpuPicker(m_host.facts, left.empty() || left.size() == usual.size() ? given.gpus : stableNames(left),
                           m_purpose == Purpose::Run);
    m_gpus->showUse(m_use);
    connect(m_gpus, &GpuPicker::changed, this, &LaunchSheet::replan);
    watchUse();
    return m_gpus;
}

void LaunchSheet::showHost(const HostSession& host, const std::vector<ListedImage>& images)
{
    m_host = host;
    const int shown = m_tabs->currentIndex();
    delete m_tabs->widget(0);
    const Scheduler& scheduler = schedulerOf(host.facts);
    m_tabs->insertTab(0, makeGpuChoice(), scheduler.allocates() ? scheduler.name() : tr("GPUs"));
    m_tabs->setCurrentIndex(shown);

    connect(m_images->lineEdit(), &QLineEdit::textEdited, this, &LaunchSheet::readImage);
    const QString wanted = shortImageName(m_start.request.image);
    for (const ListedImage& image : images) {
        m_images->addItem(image.name);
    }
    if (!wanted.isEmpty() && m_images->findText(wanted) < 0) {
        m_images->insertItem(0, wanted);
    }
    const auto ours = std::ranges::find_if(images, [](const ListedImage& image) {
        return image.isOurs && !image.name.startsWith("rockyard/job:"); // Such a one has not passed its checks.
    });
    m_images->setCurrentIndex(
        std::max(m_images->findText(wanted.isEmpty() && ours != images.end() ? ours->name : wanted), 0));
    if (m_images->count() == 0) {
        m_planView->showMessage(Tone::Info, tr("%1 has no image yet.").arg(host.facts.hostName),
                                tr("Build one, copy one to it, or type the name of one in a registry."));
    } else {
        readImage();
    }
}

void LaunchSheet::watchUse()
{
    const auto watch = [this, host = m_host, first = m_use](const TaskContext& task) {
        for (LiveUse use = first; !host.facts.gpus.empty();) {
            sleepFor(std::chrono::seconds(2), task.stop());
            use = refreshLiveUse(*host.connection, host.facts, use, task.stop());
            task.post([this, use] {
                m_use = use;
                m_gpus->showUse(use);
            });
        }
    };
    startWorker(this, watch, problemHandler());
}

void LaunchSheet::readImage()
{
    m_imageReading.cancel();
    m_isImageRead = false;
    m_nameRead = m_images->currentText();
    replan();
    const bool isFirst = m_images->currentText() == shortImageName(m_start.request.image);
    const LaunchRequest wanted{.image = m_images->currentText().trimmed(),
                               .imageId = isFirst ? m_start.request.imageId : QString()};
    m_imageReading = startTask(
        this, [host = m_host, wanted](const TaskContext& task) { return findImageForNodes(host, wanted, task.stop()); },
        [this](const ImageFacts& image) { adoptImage(image); },
        [this](const Error& error) { m_planView->showMessage(Tone::Bad, error.summary(), error.advice()); });
}

void LaunchSheet::adoptImage(const ImageFacts& image)
{
    try {
        // Before the first image, the form can't tell a profile's "off" from "as the image has it".
        LaunchOptions chosen = request().options;
        if (const LaunchOptions& given = m_start.request.options; m_image.reference.isEmpty()) {
            const auto keep = [&](auto... fields) {
                ((chosen.*fields = chosen.*fields ? chosen.*fields : given.*fields), ...);
            };
            using Own = LaunchOptions;
            keep(&Own::workspace, &Own::sync, &Own::ports, &Own::debug, &Own::rdma, &Own::hostNetwork, &Own::workdir,
                 &Own::setup, &Own::command, &Own::entrypoint);
            chosen.without = given.without;
        }
        showSettings(chosen.over(image.launch));
        m_folders->setSyncedFolder(chosen.sync.value_or(findSyncedFolder(m_services.folders, image.launch.sync)));
    } catch (const Error&) {
        m_plan.reset(); // A field is half typed. All stay as they are, and replan names that one.
    }
    m_image = image;
    m_isImageRead = true;
    replan();
}

void LaunchSheet::showSettings(const LaunchDefaults& settings)
{
    m_folders->setWorkspace(settings.workspace);
    m_folders->setMounts(settings.mounts);
    m_options->showSettings(settings);
    m_startForm->showSettings(settings);
}

LaunchRequest LaunchSheet::request() const
{
    const bool isFirst = m_image.reference == shortImageName(m_start.request.image);
    LaunchRequest request{m_start.request.host, m_image.reference, isFirst ? m_start.request.imageId : QString()};
    LaunchOptions& options = request.options;
    request.containerName = m_options->containerName();
    options.gpus = m_slurm ? m_slurm->gpus() : m_gpus->list();
    options.slurm = m_slurm ? m_slurm->request() : SlurmRequest();
    LaunchDefaults wanted{.workspace = m_folders->workspace(), .mounts = m_folders->mounts()};
    m_options->readInto(wanted);
    m_startForm->readInto(wanted);
    options.choose(wanted, m_image.launch);
    if (m_folders->syncedFolder() != findSyncedFolder(m_services.folders, m_image.launch.sync)) {
        options.sync = m_folders->syncedFolder();
    }
    return request;
}

void LaunchSheet::replan()
{
    m_plan.reset();
    try {
        if (m_isImageRead) {
            LaunchRequest wanted = request();
            wanted.options = withSyncedFolder(m_services.folders, wanted.options, m_image);
            if (const QString name = lackedValue(wanted); !name.isEmpty()) {
                throw Error(
                    tr("The value of %1 was not saved.").arg(name),
                    tr("Type it again under Variables, or delete its line. A named profile or a secret keeps it."));
            }
            m_plan = showPlanOf(wanted);
        }
    } catch (const Error& error) {
        m_planView->showMessage(Tone::Bad, error.summary(), error.advice());
    }
    setReady(m_plan.has_value(), verb());
    m_save->setEnabled(m_plan && !m_profileName->text().trimmed().isEmpty());
    m_export->setEnabled(m_plan.has_value());
    m_export->setText(tr("Export…"));
}

QString LaunchSheet::verb() const
{
    if (mustPull()) {
        return tr("Pull and launch");
    }
    return m_profileName->text().trimmed().isEmpty() ? tr("Launch") : tr("Save and launch");
}

QString LaunchSheet::lackedValue(const LaunchRequest& wanted) const
{
    const auto isLacking = [&env = wanted.options.env](const QString& name) {
        return env.contains(name) && env[name].isEmpty();
    };
    const auto found = std::ranges::find_if(m_start.unsavedVariables, isLacking);
    return found == m_start.unsavedVariables.end() ? QString() : *found;
}

LaunchPlan LaunchSheet::showPlanOf(const LaunchRequest& wanted)
{
    if (m_slurm) {
        const SlurmPlan plan = planAllocation(m_host.facts, m_image, wanted.options);
        const QStringList command = plan.srun("rockyard-shell", {}, true);
        m_planView->showPlan(
            plan.launch, plan.printable({}), {command.mid(0, 3), tr("Closing the shell gives the allocation back.")},
            {{"sh", "-c", "..."},
             plan.usesPyxis ? tr("A shell in the container.")
                            : tr("On the node: loads the image, and starts a shell in it with the granted GPUs.")});
        return plan.launch;
    }
    // Until it is pulled, the image is planned as one with no settings of its own.
    const ImageFacts image = mustPull() ? ImageFacts{m_image.reference, "unknown"} : m_image;
    LaunchPlan plan = planLaunch(m_host.facts, image, wanted.options, Lifetime::Persistent, m_use);
    if (mustPull()) {
        plan.notes.prepend(tr("%1 does not have %2, and pulls it first. Some flags will follow from the image.")
                               .arg(m_host.facts.hostName, m_image.reference));
    }
    const QStringList command = launchCommand(m_host.facts, m_image, wanted, plan);
    m_planView->showPlan(
        plan, command,
        {command.mid(0, command.indexOf("--hostname")), tr("With a host name and labels that mark it as yours.")},
        {command.mid(command.size() - 2),
         tr("This keeps the container running. Rockyard then adds your user and your home folder to it.")});
    return plan;
}

void LaunchSheet::exportAs(bool kubernetes)
{
    const auto save = [this, kubernetes, wanted = request()](const QString& path) {
        const auto write = [&services = m_services, host = m_host.facts, image = m_image, wanted, kubernetes,
                            path](const TaskContext&) {
            const ExportForm form = kubernetes ? ExportForm::KubernetesPod : ExportForm::Sbatch;
            writeFile(path, exportLaunch(services, host, image, wanted, form).toUtf8());
        };
        startTask(this, write, [this] { m_export->setText(tr("Exported")); }, problemHandler());
    };
    chooseFile(this, tr("Export the launch"), QFileDialog::AcceptSave,
               imageStem(m_image.reference) + (kubernetes ? ".yaml" : ".sbatch"), save);
}

void LaunchSheet::submit()
{
    finish(true);
}

void LaunchSheet::finish(bool launch)
{
    if (!m_plan) {
        return;
    }
    const QString name = m_profileName->text().trimmed();
    // Or the next click on Launch would make a second container, on all GPUs.
    const LaunchRequest wanted = request();
    const LaunchProfile profile = name.isEmpty() ? lastLaunchOf(wanted) : LaunchProfile{name, wanted};
    const auto check = [this, &services = m_services, plan = *m_plan, profile, wanted, usual = m_image.launch,
                        pulls = launch && mustPull()](const TaskContext& task) {
        const HostSession host = probeHostOnce(services, profile.request.host, task.stop());
        checkMounts(*host.connection, plan, task.stop());
        withSecretValues(services, wanted.options.withVariablesOf(usual), task.stop());
        const auto report = [&](const TransferProgress& progress) {
            task.post([this, image = wanted.image, text = progress.text] {
                m_planView->showMessage(Tone::Busy, tr("Pulling %1…").arg(image), text);
            });
        };
        if (pulls) {
            const auto showPlanAgain = qScopeGuard([&] { task.post([this] { replan(); }); });
            report({});
            pullImage(services, host, wanted.image, report, task.stop());
        }
        saveProfile(services, profile);
    };
    finishInTask(check, [this, launch, wanted] {
        Q_EMIT profilesChanged();
        if (launch) {
            Q_EMIT confirmed(wanted);
        }
    });
}

} // namespace rockyard
