#include "ui/workshop/workshop.h"

#include "physics/io/model_file.h"
#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/kit/entry.h"
#include "ui/kit/file_drop.h"
#include "ui/kit/icons.h"
#include "ui/kit/presentation.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/shown_text.h"
#include "ui/kit/typing.h"
#include "ui/view/scene_view.h"
#include "ui/workshop/delivery.h"
#include "ui/workshop/part_editor.h"
#include "ui/workshop/preview.h"
#include "ui/workshop/shape_buttons.h"
#include "ui/workshop/shelf_panel.h"
#include "ui/workshop/wording.h"
#include "ui/workshop/workshop_button.h"

#include <QAction>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>
#include <QTabWidget>
#include <QToolButton>
#include <QUndoStack>
#include <QWindow>

namespace polhode::ui {
namespace {

/// With its frame, it fits a screen of 1280 x 720.
constexpr QSize workshopSize(1160, 620);
/// Room for a title bar and borders, whose size is not known until it is shown.
constexpr QSize workshopFrame(8, 36);
/// In lines of text, so that they grow with the font.
constexpr int shelfColumnLines = 24;
constexpr int editorColumnLines = 18;
constexpr int columnGap = 12;

constexpr std::array shelvesInTabOrder{Shelf::Tops, Shelf::Layers, Shelf::Discs, Shelf::Drivers};

QToolButton* historyButton(QAction* action, const QString& name, QKeySequence::StandardKey keys) {
    action->setIcon(icon(name));
    action->setShortcuts(keys);
    action->setToolTip(action->text()); // the default would show users' names as HTML
    auto* button = new QToolButton;
    button->setObjectName("workshop-" + name);
    button->setAccessibleName(action->text());
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    return button;
}

} // namespace

Workshop::Workshop(Document& document, const QString& libraryFile, QWidget* parent)
    : QDialog(parent), document_(document), library_(libraryFile), content_(new QWidget),
      fault_(plainLabel()), reason_(new ReasonLabel), shelves_(new QTabWidget),
      editors_(new QStackedWidget) {
    setObjectName("workshop");
    const CatalogueEntry& first = builtInCatalogue().tops.front();
    bench_.startWith(fit(Shelf::Tops, first.top, {.name = first.name}));

    fault_->setObjectName("library-fault");
    fault_->setWordWrap(true);
    fault_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* column = new QVBoxLayout(content_);
    column->setContentsMargins({});
    column->addLayout(makeColumns(), 1);
    column->addWidget(fault_);
    column->addLayout(makeFooter());
    (new QVBoxLayout(this))->addWidget(content_);
    resize(workshopSize.boundedTo(screen()->availableSize() - workshopFrame));

    connect(&library_, &Library::changed, this, &Workshop::showFault);
    connect(&bench_, &Document::sceneChanged, reason_, &QWidget::hide);
    connect(&bench_, &Document::refused, reason_, [this](const QString&, const QString& cause) {
        reason_->attempt([&] { throw InputError("", cause.toStdString()); });
    });
    connect(&document, &Document::loaded, this, &QDialog::reject);
    setAcceptDrops(true);
    const auto isModel = [](const QString& file) { return isModelFile(file.toStdString()); };
    connect(new FileDrop(isModel, {this, findChild<SceneView*>()->surface()}, this),
            &FileDrop::dropped, this,
            [this](const QStringList& files) { takeModel(files.front()); });
    showFault();
}

Workshop::~Workshop() {
    // The widgets refer to the bench and the library, so they must be destroyed before those.
    delete content_;
}

QLayout* Workshop::makeColumns() {
    auto* preview = new Preview(bench_);
    shelves_->setObjectName("shelves");
    shelves_->setAccessibleName(tr("Parts"));
    for (const Shelf shelf : shelvesInTabOrder) {
        auto* panel = new ShelfPanel(bench_, library_, shelf);
        const int tab = shelves_->addTab(panel, shelfNoun(shelf));
        auto* editor = new PartEditor(bench_, library_, shelf);
        editors_->addWidget(editor);
        if (editor->shapeButtons() != nullptr) {
            connect(editor->shapeButtons(), &ShapeButtons::drawingBegun, preview,
                    &Preview::showFromAbove);
        }
        if (shelf == Shelf::Tops) {
            tops_ = panel;
            shelves_->setTabToolTip(tab, tr("Start from a whole top"));
        } else {
            const Property* row = nodeOf(const_cast<Scene&>(bench_.scene()), Bench::topId)
                                      .table->find(keyOf(shelf), &bench_.top());
            shelves_->setTabToolTip(tab, tableText(row->sentence));
        }
    }
    connect(shelves_, &QTabWidget::currentChanged, editors_, &QStackedWidget::setCurrentIndex);
    connect(shelves_, &QTabWidget::currentChanged, preview, [preview](int tab) {
        if (tab >= 0) {
            preview->followShelf(shelvesInTabOrder.at(tab));
        }
    });
    // On a small screen they give way to the top.
    const int room = screen()->availableSize().width() - workshopFrame.width() - 4 * columnGap -
                     preview->minimumSizeHint().width();
    const int line =
        std::clamp(room / (shelfColumnLines + editorColumnLines), 1, fontMetrics().height());
    shelves_->setFixedWidth(shelfColumnLines * line);
    editors_->setFixedWidth(editorColumnLines * line);

    auto* columns = new QHBoxLayout;
    columns->setSpacing(columnGap);
    columns->addWidget(shelves_);
    columns->addWidget(preview, 1);
    columns->addWidget(editors_);
    return columns;
}

QLayout* Workshop::makeFooter() {
    QUndoStack& history = bench_.undoStack();
    apply_ = makeWorkshopButton("workshop-apply", tr("A&pply"),
                                tr("Give the selected top these parts, and keep its launch"));
    QPushButton* add = makeWorkshopButton(
        "workshop-add", tr("&Add to Scene"),
        tr("Set it down spinning at a free place, in the stadium if there is one"));
    QPushButton* close = makeWorkshopButton(
        "workshop-close", tr("Close"), tr("Leave the scene as it is. The top stays on the bench."));
    connect(apply_, &QPushButton::clicked, this,
            [this] { deliver([this] { refitTop(document_, *target_, bench_.top()); }); });
    connect(add, &QPushButton::clicked, this,
            [this] { deliver([this] { addBuiltTop(document_, bench_.top()); }); });
    connect(close, &QPushButton::clicked, this, &QDialog::reject);

    auto* row = new QHBoxLayout;
    row->addWidget(historyButton(history.createUndoAction(this), "undo", QKeySequence::Undo));
    row->addWidget(historyButton(history.createRedoAction(this), "redo", QKeySequence::Redo));
    reason_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    row->addStretch();
    row->addWidget(reason_, 1);
    for (QPushButton* button : {apply_, add, close}) {
        row->addWidget(button);
    }
    return row;
}

void Workshop::openForNewTop() {
    openWithTarget({});
}

void Workshop::openFor(Id top) {
    Top shown = *findById(document_.scene().tops, top);
    const QColor color = colorOf(document_.scene(), top);
    shown.appearance.color = Color{color.red(), color.green(), color.blue()};
    // A value that was refused belongs to the last top, so it is dropped as the user would drop it.
    for (Entry* entry : findChildren<Entry*>()) {
        if (entry->isRefused()) {
            QKeyEvent escape(QEvent::KeyPress, Qt::Key_Escape, {});
            QCoreApplication::sendEvent(entry, &escape);
        }
    }
    bench_.startWith(shown);
    openWithTarget(top);
}

void Workshop::openWithTarget(std::optional<Id> top) {
    target_ = top;
    setWindowTitle(
        top ? tr("Workshop: %1").arg(QString::fromStdString(nameOf(document_.scene(), *top)))
            : tr("Workshop"));
    tops_->setRenames(!top);
    apply_->setVisible(top.has_value());
    reason_->hide();
    library_.reload();
    open();
}

void Workshop::takeModel(const QString& file) {
    if (shelvesInTabOrder.at(shelves_->currentIndex()) != Shelf::Discs) {
        shelves_->setCurrentIndex(static_cast<int>(
            std::ranges::find(shelvesInTabOrder, Shelf::Layers) - shelvesInTabOrder.begin()));
    }
    qobject_cast<PartEditor*>(editors_->currentWidget())->shapeButtons()->importModel(file);
}

void Workshop::deliver(const std::function<void()>& delivery) {
    commitTyping();
    if (reason_->attempt([&] {
            requireAcceptedValues();
            delivery();
        })) {
        accept();
    }
}

void Workshop::requireAcceptedValues() {
    for (int tab = 0; tab < editors_->count(); ++tab) {
        const QList<Entry*> entries = editors_->widget(tab)->findChildren<Entry*>();
        if (const auto refused = std::ranges::find_if(entries, &Entry::isRefused);
            refused != entries.end()) {
            shelves_->setCurrentIndex(tab);
            (*refused)->setFocus();
            throw InputError("", tr("Correct the marked value first, or press Esc.").toStdString());
        }
    }
}

void Workshop::showFault() {
    fault_->setText(tr("Your library cannot be read, so it is left as it is and nothing can be "
                       "saved to it. Mend the file or move it away.\n%1")
                        .arg(library_.fault()));
    tint(*fault_, errorColor(*this));
    fault_->setVisible(!library_.fault().isEmpty());
}

void Workshop::changeEvent(QEvent* event) {
    // The user may be back from another window's workshop, or from mending the file.
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        library_.reload();
    }
    QDialog::changeEvent(event);
}

} // namespace polhode::ui
