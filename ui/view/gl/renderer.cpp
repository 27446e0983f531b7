#include "ui/view/gl/renderer.h"

#include "ui/view/gl/ground_pass.h"
#include "ui/view/gl/overlay_pass.h"
#include "ui/view/gl/solid_pass.h"

#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QRegion>

namespace polhode::ui {
namespace {

constexpr int samplesPerPixel = 4;
constexpr GLbitfield allBuffers = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;

/// From logical pixels with y down to the framebuffer's, with y up.
QRect framebufferRect(const QRectF& region, double pixelRatio, const QSize& pixels) {
    const QRectF scaled(region.left() * pixelRatio, pixels.height() - region.bottom() * pixelRatio,
                        region.width() * pixelRatio, region.height() * pixelRatio);
    return scaled.toAlignedRect() & QRect({}, pixels);
}

} // namespace

struct Renderer::Passes {
    Gl& gl = *QOpenGLContext::currentContext()->extraFunctions();
    Shaders shaders;
    ShadowMap shadows{gl};
    GroundPass grounds{gl, shaders};
    SolidPass solids{gl, shaders};
    OverlayPass overlays{gl, shaders};
    std::unique_ptr<QOpenGLFramebufferObject> multisampled;
    double pixelRatio = 1;

    void resetState(const QColor& background) {
        gl.glEnable(GL_DEPTH_TEST);
        gl.glDepthFunc(GL_LEQUAL);
        gl.glDisable(GL_DITHER);
        gl.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        gl.glClearColor(background.redF(), background.greenF(), background.blueF(), 1);
    }

    void scissor(const QRect& rect) {
        gl.glEnable(GL_SCISSOR_TEST);
        gl.glScissor(rect.x(), rect.y(), rect.width(), rect.height());
    }

    void drawGrounds(const DrawList& list, const Camera& camera, const ShadowMap* shadowMap,
                     bool (*wanted)(const Ground&)) {
        for (const Ground& ground : list.grounds) {
            if (wanted(ground)) {
                grounds.draw(list, ground, camera, pixelRatio, shadowMap);
            }
        }
    }

    /// Outside the detail region there are only grounds and strokes.
    void drawSurroundings(const DrawList& list, const Camera& camera, const QRect& detail,
                          const QSize& pixels) {
        const QRegion around = QRegion(QRect({}, pixels)) - detail;
        for (const QRect& part : around) {
            scissor(part);
            drawGrounds(list, camera, nullptr, [](const Ground&) { return true; });
            overlays.drawStrokes();
        }
    }

    void drawDetail(const DrawList& list, const Camera& camera, bool shadowed) {
        const ShadowMap* shadowMap = shadowed ? &shadows : nullptr;
        drawGrounds(list, camera, shadowMap,
                    [](const Ground& ground) { return ground.kind != Ground::Kind::Surface; });
        // Solids go before the surfaces under them, whose hidden pixels then cost little.
        solids.drawOpaque(camera, shadows);
        drawGrounds(list, camera, shadowMap,
                    [](const Ground& ground) { return ground.kind == Ground::Kind::Surface; });
        solids.drawOutline(list, camera);
        overlays.drawStrokes();
        solids.drawTranslucent(camera, shadows);
    }

    void makeMultisampled(const QSize& pixels) {
        if (!multisampled || multisampled->size() != pixels) {
            QOpenGLFramebufferObjectFormat format;
            format.setSamples(samplesPerPixel);
            format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
            multisampled = std::make_unique<QOpenGLFramebufferObject>(pixels, format);
        }
    }

    void resolve(const QRect& rect, unsigned framebuffer) {
        const QPoint end = rect.topLeft() + QPoint(rect.width(), rect.height());
        gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        gl.glBlitFramebuffer(rect.x(), rect.y(), end.x(), end.y(), rect.x(), rect.y(), end.x(),
                             end.y(), GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::draw(const DrawList& list, const Camera& camera, Quality quality,
                    const RenderTarget& target) {
    Passes& p = *passes_;
    Gl& gl = p.gl;
    p.pixelRatio = target.pixels.height() / camera.viewport().height();
    if (quality == Quality::Full) {
        p.makeMultisampled(target.pixels);
    }
    p.resetState(list.background);
    p.grounds.prepare();
    p.solids.prepare(list, camera);
    p.overlays.prepare(list, camera);

    const bool shadowed = p.shadows.begin(list, camera, quality);
    if (shadowed) {
        p.solids.drawCasters(p.shadows.toClip());
    }

    const QRect detail =
        framebufferRect(detailRegion(list, camera, shadowed), p.pixelRatio, target.pixels);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl.glViewport(0, 0, target.pixels.width(), target.pixels.height());
    gl.glDisable(GL_SCISSOR_TEST);
    gl.glClear(allBuffers);
    p.drawSurroundings(list, camera, detail, target.pixels);

    if (!detail.isEmpty()) {
        const bool smooth = quality == Quality::Full && p.multisampled->isValid();
        p.scissor(detail);
        if (smooth) {
            gl.glBindFramebuffer(GL_FRAMEBUFFER, p.multisampled->handle());
            gl.glClear(allBuffers);
        }
        p.drawDetail(list, camera, shadowed);
        if (smooth) {
            p.resolve(detail, target.framebuffer);
        }
    }
    gl.glDisable(GL_SCISSOR_TEST);
    p.overlays.drawSprites(list, target.pixels);
}

} // namespace polhode::ui
