#include "ui/workshop/shape_buttons.h"

#include "physics/io/atomic_file.h"
#include "physics/io/stl_writer.h"
#include "ui/inspector/fields/file_field.h"
#include "ui/inspector/model_dialog.h"
#include "ui/kit/file_dialogs.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/typing.h"
#include "ui/workshop/bench.h"
#include "ui/workshop/blade_edits.h"
#include "ui/workshop/wording.h"
#include "ui/workshop/workshop_button.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QPushButton>

namespace polhode::ui {
namespace {

/// Solid PLA, the commonest filament (kg/m^3).
constexpr double printedDensity = 1240;
/// Of a drawn part that had none to follow.
constexpr int usualBladeCount = 3;

} // namespace

ShapeButtons::ShapeButtons(Bench& bench, Shelf shelf)
    : bench_(bench), shelf_(shelf), reason_(new ReasonLabel) {
    const auto add = [this](QBoxLayout& row, const QString& name, const QString& text,
                            const QString& tip, void (ShapeButtons::*act)()) {
        QPushButton* button = makeWorkshopButton(
            name + ':' + QString::fromStdString(std::string(keyOf(shelf_))), text, tip);
        button->setMinimumWidth(1);
        row.addWidget(button, fontMetrics().horizontalAdvance(text + "  "));
        connect(button, &QPushButton::clicked, this, [this, act] {
            commitTyping();
            reason_->attempt([&] { (this->*act)(); });
        });
        return button;
    };
    auto* making = new QHBoxLayout;
    auto* made = new QHBoxLayout;
    add(*making, "import", tr("&Import Model…"),
        tr("Use an STL, 3MF, OBJ, PLY or glTF file as this part, or drop one on the workshop"),
        &ShapeButtons::chooseModel);
    add(*making, "draw", tr("Draw &Blades"), tr("Draw one blade, which repeats round the axis"),
        &ShapeButtons::beginDrawing);
    mirror_ = add(*made, "mirror", tr("&Mirror"),
                  tr("Turn the blades round, for the opposite spin"), &ShapeButtons::mirror);
    export_ = add(*made, "export", tr("&Export STL…"), tr("Save it in millimetres, to be printed"),
                  &ShapeButtons::exportModel);
    plain_ = add(*made, "plain", tr("Make Plai&n"),
                 tr("Replace its shape by a cylinder of the same size, mass and inertia"),
                 &ShapeButtons::makePlain);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(making);
    column->addLayout(made);
    column->addWidget(reason_);
    connect(&bench, &Document::sceneChanged, this, &ShapeButtons::refresh);
    refresh();
}

const TopPart& ShapeButtons::part() const {
    return partOf(bench_.top(), shelf_);
}

void ShapeButtons::refresh() {
    const std::optional<Shape>& shape = part().shape;
    mirror_->setVisible(shape && std::holds_alternative<Bladed>(*shape));
    export_->setVisible(shape.has_value());
    plain_->setVisible(shape.has_value());
    reason_->hide();
}

void ShapeButtons::giveShape(const QString& label, const Shape& shape, const std::string& name) {
    bench_.editPart(shelf_, label, [&](TopPart& edited) {
        edited.label = name;
        edited.shape = shape;
        edited.density = edited.density.value_or(printedDensity);
        edited.weights.clear();
    });
}

void ShapeButtons::chooseModel() {
    // Queued, so that the file dialog has gone before the next one opens.
    connect(askForFile(this, folder_, true), &QFileDialog::fileSelected, this,
            &ShapeButtons::importModel, Qt::QueuedConnection);
}

void ShapeButtons::importModel(const QString& file) {
    const QFileInfo info(file);
    folder_ = info.absolutePath();
    reason_->attempt([&] {
        ModelDialog dialog(openModel(file, ModelUse::TopPart), ModelUse::TopPart, this);
        if (dialog.exec() == QDialog::Accepted) {
            giveShape(tr("Import %1").arg(info.fileName()), dialog.partShape(),
                      info.completeBaseName().toStdString());
        }
    });
}

void ShapeButtons::beginDrawing() {
    const std::optional<Shape>& shape = part().shape;
    if (!shape || !std::holds_alternative<Bladed>(*shape)) {
        const int shown = shelf_ == Shelf::Layers && !shape ? bench_.top().layer.blades : 0;
        giveShape(tr("Draw blades"), startingBlades(part(), shown > 0 ? shown : usualBladeCount),
                  {});
    }
    Q_EMIT drawingBegun();
}

void ShapeButtons::mirror() {
    bench_.editPart(shelf_, tr("Mirror the blades"), [](TopPart& edited) {
        auto& blades = std::get<Bladed>(edited.shape.value());
        blades = mirrored(blades);
        for (BalanceWeight& weight : edited.weights) {
            weight.azimuth = 2 * pi / blades.blades - weight.azimuth;
        }
    });
}

void ShapeButtons::makePlain() {
    bench_.editPart(shelf_, tr("Make plain"), [](TopPart& edited) {
        const MassProperties own = massProperties(edited);
        edited = {"", own.mass, radiusOf(edited), heightOf(edited), own.inertia(2, 2)};
    });
}

void ShapeButtons::exportModel() {
    const std::string& label = part().label;
    const QString path = askWhereToSave(
        this, tr("Export as STL"), {tr("Models"), "stl", true}, folder_,
        asFileName(label.empty() ? shelfNoun(shelf_) : QString::fromStdString(label)));
    if (path.isEmpty()) {
        return;
    }
    try {
        AtomicFile file(path.toStdString());
        writeStl(part().shape.value(), file.stream());
        file.commit();
    } catch (const std::runtime_error& error) {
        throw InputError("", error.what());
    }
}

} // namespace polhode::ui
