import type { Advice } from "@/providers/_meta/errors";

const CHECK_PARAMETERS =
  "Give the parameters that whatsapp_list_templates shows. A template that needs a location, a coupon code, a flow or carousel cards cannot be sent from here";

export const ADVICE: Advice = {
  33: "A person must check the credential's two IDs, and that its system user was given this WhatsApp account",
  131008: CHECK_PARAMETERS,
  131026: "Check that the number is right and uses WhatsApp",
  131030: "A test number reaches only the recipients added on the app's API Setup page",
  131042: "A person must fix the account's payment method in WhatsApp Manager",
  131047:
    "Free-form messages reach only people who wrote to this number in the last 24 hours. Send an approved template with whatsapp_send_template, and wait for their reply",
  131048:
    "Too many messages were blocked or reported. See the number's quality in WhatsApp Manager",
  131062: "This message needs a phone number, and cannot go to a user ID",
  132000: CHECK_PARAMETERS,
  132001: "Choose an approved template and language from whatsapp_list_templates",
  132005: "Shorten the parameters",
  132012: CHECK_PARAMETERS,
  132015: "The template is paused for low quality. Use another",
  132016: "The template is disabled for good. Use another",
  133010: "A person must register the sending number with the Cloud API",
};
