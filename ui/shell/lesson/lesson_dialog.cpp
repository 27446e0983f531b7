#include "ui/shell/lesson/lesson_dialog.h"

#include "physics/io/scene_assets.h"
#include "physics/run/channels.h"
#include "physics/scene/lesson.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/kit/shown_text.h"
#include "ui/shell/lesson/markdown_view.h"
#include "ui/studies/forms/form_rows.h"
#include "ui/studies/forms/pickers.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QToolButton>

#include <ranges>

namespace polhode::ui {

namespace {

/// It starts with what the scene already shows.
Lesson lessonOrStarter(const Scene& scene) {
    Lesson starter;
    for (const Parameter& parameter : scene.parameters) {
        starter.sliders.push_back({parameter.id, "value"});
    }
    for (const Meter& meter : scene.meters | std::views::take(mostLessonMeters)) {
        starter.meters.push_back({meter.id, "value"});
    }
    return scene.view.lesson.value_or(starter);
}

} // namespace

LessonDialog::LessonDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document), lesson_(lessonOrStarter(document.scene())),
      title_(new QLineEdit(QString::fromStdString(document.scene().title))),
      notes_(new QPlainTextEdit(QString::fromStdString(document.scene().notes))),
      locked_(
          new QCheckBox(tr("&Lock the rest: a pupil can move only these sliders, and measure"))) {
    setWindowTitle(tr("Lesson"));
    setAttribute(Qt::WA_DeleteOnClose);
    locked_->setObjectName("lesson-locked");
    locked_->setChecked(lesson_.locked);
    locked_->setToolTip(
        tr("Saving a locked lesson that was handed out makes the pupil's own copy"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &LessonDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    if (document.scene().view.lesson) {
        QPushButton* end =
            buttons->addButton(tr("Make It a &Plain Scene"), QDialogButtonBox::ResetRole);
        end->setToolTip(tr("Keep the notes, and drop the rest of the lesson"));
        connect(end, &QPushButton::clicked, this, &LessonDialog::endLesson);
    }

    auto* grid = new QGridLayout(this);
    grid->addWidget(makeNotes(), 0, 0, 1, 3);
    grid->addWidget(makeList("sliders", tr("Sliders"), tr("The parameters that a pupil can change"),
                             lesson_.sliders,
                             [this](const Choose& choose) { return sliderChoices(choose); }),
                    1, 0);
    grid->addWidget(
        makeList("meters", tr("Meters"), tr("The channels that stand under the view as numbers"),
                 lesson_.meters,
                 [this](const Choose& choose) { return channelChoices(document_, {}, choose); }),
        1, 1);
    grid->addWidget(makeList("hidden", tr("Hidden values"),
                             tr("The properties that a pupil has to find"), lesson_.hidden,
                             [this](const Choose& choose) { return hiddenChoices(choose); }),
                    1, 2);
    grid->addWidget(new QLabel(tr("The lesson keeps the charts that are on show now, and takes its "
                                  "models and textures into its file.")),
                    2, 0, 1, 3);
    grid->addWidget(locked_, 3, 0, 1, 3);
    grid->addWidget(buttons, 4, 0, 1, 3);
    grid->setRowStretch(0, 3);
    grid->setRowStretch(1, 1);
    resize(QSize(54, 38) * fontMetrics().height());
}

QWidget* LessonDialog::makeNotes() {
    title_->setObjectName("lesson-title");
    title_->setAccessibleName(tr("Title"));
    title_->setPlaceholderText(tr("Title"));
    notes_->setObjectName("lesson-notes");
    notes_->setAccessibleName(tr("Notes"));
    notes_->setPlaceholderText(tr("The notes, in Markdown. Whatever follows a heading “## Answer” "
                                  "is folded until it is asked for."));
    notes_->setTabChangesFocus(true);
    auto* preview = new MarkdownView;
    preview->setAccessibleName(tr("Preview"));
    const auto follow = [this, preview] {
        preview->showNotes(title_->text(), notes_->toPlainText());
    };
    connect(title_, &QLineEdit::textChanged, preview, follow);
    connect(notes_, &QPlainTextEdit::textChanged, preview, follow);
    follow();

    auto* holder = new QWidget;
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins({});
    grid->addWidget(title_, 0, 0);
    grid->addWidget(notes_, 1, 0);
    grid->addWidget(preview, 0, 1, 2, 1);
    return holder;
}

QWidget*
LessonDialog::makeList(const QString& name, const QString& title, const QString& tip,
                       std::vector<Channel>& paths,
                       const std::function<std::vector<SearchChoice>(const Choose&)>& choices) {
    auto* list = new QListWidget;
    list->setObjectName("lesson-" + name);
    list->setAccessibleName(title);
    list->setToolTip(tip);
    const auto show = [this, list, &paths] {
        list->clear();
        for (const Channel& path : paths) {
            list->addItem(QString::fromStdString(channelName(document_.scene(), path)));
        }
        list->setCurrentRow(list->count() - 1);
    };
    show();

    auto* add = new SearchButton([choices, show, &paths] {
        return choices([show, &paths](const Channel& path) {
            std::erase(paths, path);
            paths.push_back(path);
            show();
        });
    });
    add->setObjectName("add-" + name);
    add->setText(tr("Add…"));
    add->setToolTip(tip);
    add->setAutoDefault(false);
    QToolButton* remove = makeRemoveButton(tr("Take the selected line off the list"));
    remove->setObjectName("remove-" + name);
    connect(remove, &QToolButton::clicked, this, [list, show, &paths] {
        if (list->currentRow() >= 0) {
            paths.erase(paths.begin() + list->currentRow());
            show();
        }
    });

    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    QHBoxLayout* heading = makeHeadingRow(title, add);
    heading->addWidget(remove);
    column->addLayout(heading);
    column->addWidget(list);
    return holder;
}

std::vector<SearchChoice> LessonDialog::sliderChoices(const Choose& choose) const {
    std::vector<SearchChoice> choices;
    for (const Parameter& parameter : document_.scene().parameters) {
        const QString name = QString::fromStdString(parameter.name);
        choices.push_back(
            {name, QString::fromStdString(parameter.unit), name, {}, [choose, id = parameter.id] {
                 choose({id, "value"});
             }});
    }
    return choices;
}

// No value is shown beside a choice, as it may be hidden already.
std::vector<SearchChoice> LessonDialog::hiddenChoices(const Choose& choose) const {
    const Scene& scene = document_.scene();
    std::vector<Id> things = idsIn(scene);
    things.push_back(Id::World);
    std::vector<SearchChoice> choices;
    for (const Id thing : things) {
        for (const LabelledNumber& number : numbersOf(scene, thing)) {
            choices.push_back({titleOf(scene, number),
                               {},
                               QString::fromStdString(pathOf(scene, number)),
                               tableText(number.row->sentence),
                               [choose, number] { choose({number.thing, number.keys}); }});
        }
    }
    return choices;
}

void LessonDialog::accept() {
    const auto change = [this](Scene& scene) {
        lesson_.locked = locked_->isChecked();
        lesson_.isOwnCopy = lesson_.isOwnCopy && lesson_.locked;
        scene.title = title_->text().trimmed().toStdString();
        scene.notes = notes_->toPlainText().toStdString();
        scene.view.lesson = lesson_;
        scene.view.charts = chartsOf(scene, document_.selection().ids());
        std::erase_if(scene.view.charts,
                      [](const ChartSettings& chart) { return chart.channels.empty(); });
        packAssets(scene);
    };
    if (document_.edit(tr("Change the lesson"), change,
                       document_.refusalAs(tr("The lesson cannot be so.")))) {
        QDialog::accept();
    }
}

void LessonDialog::endLesson() {
    document_.edit(tr("End the lesson"), [](Scene& scene) { scene.view.lesson.reset(); });
    QDialog::accept();
}

} // namespace polhode::ui
